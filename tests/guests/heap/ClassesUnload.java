// A class lives while an instance of it does, and then goes with its loader and its static fields.
// flags: -Xmx32m
import java.lang.ref.WeakReference;

public class ClassesUnload {
    public static class Heavy {
        static final byte[] BALLAST = new byte[1 << 20];

        public String toString() { return "ballast " + BALLAST.length; }
    }

    static class Loader extends ClassLoader {
        Object instance() throws Exception {
            byte[] bytes = ClassesUnload.class.getResourceAsStream("ClassesUnload$Heavy.class").readAllBytes();
            return defineClass(null, bytes, 0, bytes.length).getConstructor().newInstance();
        }
    }

    public static void main(String[] args) throws Exception {
        Object first = new Loader().instance();
        for (int i = 0; i < 60; i++) new Loader().instance();
        System.out.println(first);
        WeakReference<ClassLoader> loader = new WeakReference<>(first.getClass().getClassLoader());
        System.gc();
        System.out.println("alive " + !loader.refersTo(null));
    }
}
