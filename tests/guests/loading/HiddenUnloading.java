import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup.ClassOption;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.lang.reflect.Method;

public class HiddenUnloading {
    public static class Plugin {
        static final String NAME = new String("plugin");

        public static String name() {
            return NAME;
        }

        public static String collectWhileRunning() {
            System.gc();
            return NAME;
        }
    }

    static byte[] plugin() throws Exception {
        return HiddenUnloading.class.getResourceAsStream("HiddenUnloading$Plugin.class").readAllBytes();
    }

    static Class<?> hidden(ClassOption... options) throws Exception {
        return MethodHandles.lookup().defineHiddenClass(plugin(), true, options).lookupClass();
    }

    static Class<?> inOwnLoader() throws Exception {
        byte[] bytes = plugin();
        return new ClassLoader() {
            final Class<?> defined = defineClass(null, bytes, 0, bytes.length);
        }.defined;
    }

    static WeakReference<Class<?>> used(Class<?> type, int calls) throws Exception {
        Method name = type.getMethod("name");
        for (int i = 0; i < calls; i++) name.invoke(null);
        Array.newInstance(type, 1, 1);
        System.out.print(type.getMethod("collectWhileRunning").invoke(null));
        return new WeakReference<>(type);
    }

    static boolean dies(WeakReference<?> reference) {
        for (int i = 0; i < 3; i++) System.gc();
        return reference.refersTo(null);
    }

    public static void main(String[] args) throws Exception {
        var weak = new WeakReference<>(hidden());
        System.out.println("hidden: " + dies(weak));
        System.out.println("strong: " + dies(new WeakReference<>(hidden(ClassOption.STRONG))));

        Object instance = hidden().getConstructor().newInstance();
        System.out.println(" with an instance: " + dies(used(instance.getClass(), 1)));
        System.out.println(instance.getClass().getMethod("name").invoke(null));

        // After 127 calls the library makes a hidden class for the method's handle.
        System.out.println(" called often by reflection: " + dies(used(inOwnLoader(), 300)));
    }
}
