import java.lang.module.*;
import java.util.*;

public class Layers {
    static void define(ClassLoader loader, String name, String packageName) {
        var reference = new ModuleReference(ModuleDescriptor.newModule(name).packages(Set.of(packageName)).build(), null) {
            public ModuleReader open() { throw new UnsupportedOperationException(); }
        };
        var finder = new ModuleFinder() {
            public Optional<ModuleReference> find(String wanted) { return Optional.ofNullable(wanted.equals(name) ? reference : null); }
            public Set<ModuleReference> findAll() { return Set.of(reference); }
        };
        var configuration = ModuleLayer.boot().configuration().resolve(finder, ModuleFinder.of(), Set.of(name));
        try {
            System.out.println(ModuleLayer.boot().defineModules(configuration, any -> loader));
        } catch (LayerInstantiationException e) {
            System.out.println(e.getMessage());
        }
    }

    public static void main(String[] args) {
        ClassLoader loader = new ClassLoader() {};
        define(loader, "first", "a.b");
        define(loader, "first", "a.c");
        define(loader, "second", "a.b");
        define(new ClassLoader() {}, "second", "a.b");
    }
}
