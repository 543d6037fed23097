// Pins the text and the frames of exceptions that the VM itself raises.
import java.lang.invoke.*;
import java.util.*;
import java.util.function.*;

public class FaultCorners {
    static class Broken { static int value = 1 / Integer.parseInt("0"); }

    static void show(Runnable body) {
        try {
            body.run();
        } catch (Throwable e) {
            StackTraceElement[] trace = e.getStackTrace();
            System.out.println(e + " in " + (trace.length > 0 ? trace[0].getMethodName() : "") + " from " + e.getCause());
        }
    }

    public static void main(String[] args) {
        Object[] strings = new String[2];
        Function<String, Integer> length = String::length;
        show(() -> length.apply(null));
        show(() -> { throw null; });
        show(() -> { synchronized (strings[0]) { } });
        show(() -> strings[0] = 1);
        show(() -> System.arraycopy(new Object[] {"a", 1}, 0, strings, 0, 2));
        show(() -> System.arraycopy(new int[1], 0, new long[1], 0, 1));
        show(() -> System.arraycopy(strings, 1, strings, 0, 2));
        show(() -> System.arraycopy(null, 0, strings, 0, 0));
        show(() -> System.out.println((int[][]) (Object) strings));
        show(() -> System.out.println(new int[2][-3][4].length));
        show(() -> System.out.println(new int[0][-3].length));
        show(() -> System.out.println(new byte[Integer.MAX_VALUE].length));
        show(() -> new Object().notify());
        show(() -> System.out.println(Broken.value));
        show(() -> System.out.println(Broken.value));
        show(() -> Object.class.isAssignableFrom(null));
        show(() -> java.lang.reflect.Array.newInstance(void.class, 1));
        show(() -> java.lang.reflect.Array.newInstance(int.class, -1));
        show(() -> java.lang.reflect.Array.getLength("x"));
        show(() -> Thread.holdsLock(null));
        show(() -> { try { MethodHandle none = null; none.invokeExact(); } catch (Throwable e) { throw (RuntimeException) e; } });
        show(() -> { VarHandle none = null; none.set(1); });
        System.out.println(Math.pow(-1, Double.POSITIVE_INFINITY) + " " + Math.pow(2, 0.5) + " " + Math.pow(Double.NaN, 0));
        double total = 0;
        for (int i = 1; i < 2000; i++) total += Math.sin(i) + Math.log(i) + Math.exp(i / 500.0) + Math.pow(i, 1.3) + Math.cbrt(i) + Math.tanh(i / 900.0);
        System.out.printf("%.6f%n", total);
    }
}
