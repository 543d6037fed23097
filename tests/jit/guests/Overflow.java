/** Prints how deep it gets, which depends on the VM but must not depend on what is compiled. */
public class Overflow {
    static int depth;

    static long down(long a, int[] b) {
        depth++;
        return across(a + 1, b) + b[0];
    }

    static long across(long a, int[] b) { return down(a, b) + 1; }

    public static void main(String[] args) {
        for (int trial = 0; trial < 3; trial++) {
            depth = 0;
            try {
                down(0, new int[1]);
            } catch (StackOverflowError e) {
                System.out.println(depth);
                System.out.println(e.getStackTrace().length);
            }
        }
    }
}
