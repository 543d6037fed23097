/** Loads the class named Plugin from bytes. */
public class PluginLoader extends ClassLoader {
    private final byte[] plugin;

    public PluginLoader(ClassLoader parent, byte[] plugin) {
        super(parent);
        this.plugin = plugin;
    }

    @Override
    protected Class<?> findClass(String name)
            throws ClassNotFoundException {
        if (!name.equals("Plugin")) {
            throw new ClassNotFoundException(name);
        }
        return defineClass(name, plugin, 0, plugin.length);
    }
}
