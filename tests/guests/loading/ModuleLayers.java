// Named modules in a layer of the program's own: readability and exports hold in bytecode, and can be added.
// release: 25
import static java.lang.classfile.ClassFile.*;
import static java.lang.constant.ConstantDescs.*;

import java.lang.classfile.*;
import java.lang.constant.*;
import java.lang.module.*;
import java.lang.reflect.InvocationTargetException;
import java.util.*;

public class ModuleLayers extends ClassLoader {
    ModuleLayers() { super("layer", getSystemClassLoader()); }

    int made;

    /** A class named like "user.Uses1_owner_open_Thing" refers to owner.open.Thing. */
    @Override
    protected Class<?> findClass(String name) {
        String[] parts = name.split("_", 2);
        byte[] bytes = ClassFile.of().build(ClassDesc.of(name), t -> t.withMethodBody("go", MTD_void, ACC_PUBLIC | ACC_STATIC,
                c -> c.loadConstant(parts.length == 1 ? CD_Object : ClassDesc.of(parts[1].replace('_', '.'))).pop().return_()));
        return defineClass(name, bytes, 0, bytes.length);
    }

    void use(String user, String target) throws Exception {
        try {
            loadClass(user + ".Uses" + made++ + "_" + target.replace('.', '_')).getMethod("go").invoke(null);
            System.out.println(user + " uses " + target);
        } catch (InvocationTargetException e) {
            System.out.println(e.getCause().toString().replaceAll("@(0x)?[0-9a-f]+", "@"));
        }
    }

    static ModuleFinder finder(ModuleDescriptor... descriptors) {
        Map<String, ModuleReference> all = new HashMap<>();
        for (ModuleDescriptor descriptor : descriptors) {
            all.put(descriptor.name(), new ModuleReference(descriptor, null) {
                @Override public ModuleReader open() { throw new UnsupportedOperationException(); }
            });
        }
        return new ModuleFinder() {
            public Optional<ModuleReference> find(String name) { return Optional.ofNullable(all.get(name)); }
            public Set<ModuleReference> findAll() { return new HashSet<>(all.values()); }
        };
    }

    public static void main(String[] args) throws Exception {
        ModuleFinder finder = finder(
                ModuleDescriptor.newModule("owner").exports("owner.open").exports("owner.shared", Set.of("friend"))
                        .opens("owner.reflected").packages(Set.of("owner.closed")).build(),
                ModuleDescriptor.newOpenModule("bare").packages(Set.of("bare")).build(),
                ModuleDescriptor.newAutomaticModule("automatic").packages(Set.of("automatic")).build(),
                ModuleDescriptor.newModule("friend").requires("owner").requires("bare").exports("friend").build(),
                ModuleDescriptor.newModule("stranger").exports("stranger").build());
        Configuration modules = ModuleLayer.boot().configuration()
                .resolve(finder, ModuleFinder.of(), Set.of("friend", "stranger", "automatic"));
        ModuleLayers loader = new ModuleLayers();
        ModuleLayer.Controller control = ModuleLayer.defineModules(modules, List.of(ModuleLayer.boot()), name -> loader);
        for (int round = 0; round < 2; round++) {
            for (String user : List.of("friend", "stranger", "automatic", "unnamed")) {
                for (String target : List.of("owner.open.A", "owner.shared.A", "owner.reflected.A", "owner.closed.A",
                        "bare.A", "automatic.A", "unnamed.A", "java.sql.Date", "java.util.List")) {
                    loader.use(user, target);
                }
            }
            Module owner = control.layer().findModule("owner").orElseThrow(), stranger = control.layer().findModule("stranger").orElseThrow();
            control.addReads(stranger, owner).addReads(stranger, loader.getUnnamedModule());
            control.addExports(owner, "owner.closed", stranger).addExports(owner, "owner.shared", loader.getUnnamedModule());
        }
    }
}
