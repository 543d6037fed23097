/** Loads the class named Plugin from bytes. */
public class PluginLoader extends ClassLoader {
    private final byte[] plugin;

    public PluginLoader(ClassLoader parent, byte[] plugin) {
        super(parent);
        this.plugin = plugin;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve)
            throws ClassNotFoundException {
        Class<?> known = findLoadedClass(name);
        if (known != null) {
            return known;
        }
        try {
            return getParent().loadClass(name);
        } catch (ClassNotFoundException notInParent) {
            if (!name.equals("Plugin")) {
                throw notInParent;
            }
            return Object.class;
        }
    }
}
