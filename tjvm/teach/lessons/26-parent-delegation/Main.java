import java.util.Base64;

/** Two threads ask one loader for the same plugin. */
public class Main {
    /** The class file of an empty class named Plugin. */
    static final byte[] PLUGIN = Base64.getDecoder().decode(
            "yv66vgAAAD0ABQEABlBsdWdpbgcAAQEAEGphdmEv"
            + "bGFuZy9PYmplY3QHAAMAIQACAAQAAAAAAAAAAA==");
    static final ClassLoader loader =
            new PluginLoader(Main.class.getClassLoader(), PLUGIN);
    static Class<?> hers, his;

    static Class<?> load(String name) {
        try {
            return loader.loadClass(name);
        } catch (ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }

    public static void main(String[] args) throws Exception {
        Thread alice = new Thread(() -> hers = load("Plugin"), "alice");
        Thread bob = new Thread(() -> his = load("Plugin"), "bob");
        alice.start();
        bob.start();
        alice.join();
        bob.join();

        assert hers == his : "there must be one Plugin class";
        assert hers.getClassLoader() == loader : "wrong loader";
        assert load("Main") == Main.class : "the parent comes first";
    }
}
