// Helpful NullPointerException messages: nested, ambiguous and unnamed expressions.
public class NullExpressions {
    static int[][][] cube = new int[2][2][];
    static int[] indexes = {1, 0};
    NullExpressions next;
    long wide;

    static int zero() { return 0; }
    static StringBuilder builder(Object first, StringBuilder second, long[] third) { return null; }
    NullExpressions self() { return this; }

    static void provoke(int which, NullExpressions ring, byte[] bytes, double scale, char[] chars) {
        switch (which) {
            case 0 -> cube[indexes[0]][zero()][0] = 1;
            case 1 -> cube[which - 1][1][0]++;
            case 2 -> ring.next.next.next.next.next.next.next.wide += 2;
            case 3 -> ring.self().next.next.next.next.next.next.next.toString();
            case 4 -> bytes[0] = 1;
            case 5 -> scale = chars[-1];
            case 6 -> builder(null, null, null).append(scale);
            case 7 -> (which > 0 ? cube[0] : cube[1])[1][0] = 1;
            case 8 -> (new String[200][1])[150][0].length();
            case 9 -> { for (int value : cube[1][0]) scale += value; }
            case 10 -> { try { throw new Error(); } catch (Error e) { e.getCause().getCause(); } }
            case 11 -> { String text = null; switch (text) { case "a": break; } }
            case 12 -> { Object held = ring.next = null; ((NullExpressions) held).wide = 1; }
            default -> cube[0][0].clone();
        }
    }

    public static void main(String[] args) {
        for (int which = 0; which <= 13; which++) {
            NullExpressions ring = null;
            for (int i = 0; i < 7; i++) {
                NullExpressions head = new NullExpressions();
                head.next = ring;
                ring = head;
            }
            try {
                provoke(which, ring, null, 1, null);
            } catch (NullPointerException e) {
                System.out.println(which + ": " + e.getMessage());
            }
        }
    }
}
