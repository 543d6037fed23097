/** Each of these runs a million times, and must end up in compiled code that does not spill. */
public class Settling {
    static class Unused {}
    static class Stop extends Exception { Stop() { super(null, null, false, false); } }

    static Object nothing;
    static final Object[] THINGS = {1, 2L, "three", true, 'c', 6.0, (short) 7};

    static int castOfNull() { return (Unused) nothing == null && !(nothing instanceof Unused) ? 1 : 0; }

    static int odd(int number) throws Stop {
        if (number % 2 == 0) throw new Stop();
        return number;
    }

    static int caught(int number) {
        try {
            return odd(number);
        } catch (Stop e) {
            return -1;
        }
    }

    static int dispatched(int number) { return THINGS[number % THINGS.length].hashCode(); }

    public static void main(String[] args) {
        long total = 0;
        for (int i = 0; i < 1_000_000; i++) total += castOfNull() + caught(i) + dispatched(i);
        System.out.println(total);
    }
}
