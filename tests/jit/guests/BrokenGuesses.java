/** Each loop is compiled while one thing holds, and goes on after it has stopped holding. */
public class BrokenGuesses {
    static class Shape { int sides() { return 3; } }
    static class Square extends Shape { @Override int sides() { return 4; } }
    static class Key { @Override public int hashCode() { return 5; } }
    static class Late { static int value = announce(); }
    static final class Pair { int left; Object right; }

    static int escapes;

    static int announce() {
        System.out.println("initialised");
        return 7;
    }

    static int sides(Shape shape) { return shape.sides(); }

    static int sum(int[] numbers, int stop) {
        int sum = 0;
        for (int i = 0; i < stop; i++) sum += ++numbers[i];
        return sum;
    }

    /** Neither object exists in compiled code until the last call needs them. */
    static Pair escape(int number, boolean now) {
        Pair pair = new Pair();
        pair.left = number;
        pair.right = number;
        escapes++;
        return now ? pair : null;
    }

    static int hash(Object key) { return key.hashCode(); }

    /** Both branches have run, but not for a Key, whose class is known here and has no field of a String. */
    static int hashIf(Object key, boolean wanted) { return wanted ? hash(key) : 0; }

    static int hashOfKey(boolean wanted) { return hashIf(new Key(), wanted); }

    static int divide(int a, int b) { return a / b; }

    static void report(RuntimeException thrown) {
        System.out.println(thrown.getClass().getName());
        for (StackTraceElement frame : thrown.getStackTrace()) System.out.println(frame.getLineNumber());
    }

    public static void main(String[] args) {
        long total = 0;
        int[] numbers = new int[50];
        for (int i = 0; i < 3000; i++) {
            total += sides(i < 2500 ? new Shape() : new Square()) + (i == 2700 ? Late.value : 0);
            total += hashIf("text", true) + hashOfKey(i > 2800);
            total += sum(numbers, 50) + divide(i, 3) + (escape(i, false) == null ? 1 : 0);
        }
        System.out.println(total);
        System.out.println(escape(100, true).right == Integer.valueOf(100));
        System.out.println(escape(1000, true).right == Integer.valueOf(1000));
        try {
            sum(numbers, 51);
        } catch (ArrayIndexOutOfBoundsException e) {
            System.out.println(e.getMessage());
            System.out.println(numbers[49]);
            report(e);
        }
        try {
            divide(1, 0);
        } catch (ArithmeticException e) {
            report(e);
        }
        System.out.println(divide(Integer.MIN_VALUE, -1));
    }
}
