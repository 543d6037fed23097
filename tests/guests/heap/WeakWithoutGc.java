// Garbage alone gets weak references cleared, whether their referents are young or have grown old.
// flags: -Xmx64m
import java.lang.ref.WeakReference;

public class WeakWithoutGc {
    static Object held, garbage;

    public static void main(String[] args) {
        WeakReference<Object> young = new WeakReference<>(new Object());
        while (!young.refersTo(null)) garbage = new byte[20_000];
        System.out.println("young cleared");

        WeakReference<Object> old = new WeakReference<>(held = new Object());
        for (int i = 0; i < 2000; i++) garbage = new byte[20_000];
        System.out.println("kept " + old.refersTo(held));
        held = null;
        for (int i = 0; !old.refersTo(null); i++) garbage = new byte[i % 2 == 0 ? 20_000 : 9_000_000];
        System.out.println("old cleared");
    }
}
