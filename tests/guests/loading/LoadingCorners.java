// When classes are loaded and verified, what is remembered of a failure, and the VM's lock on a loader.
// release: 25
import static java.lang.classfile.ClassFile.*;
import static java.lang.constant.ConstantDescs.*;

import java.lang.classfile.*;
import java.lang.constant.*;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationTargetException;
import java.util.*;
import java.util.function.Consumer;

public class LoadingCorners {
    static class Maker extends ClassLoader {
        final Map<String, byte[]> classes = new HashMap<>();
        final List<String> asked = new ArrayList<>();

        Maker add(String name, Consumer<ClassBuilder> content) {
            classes.put(name, ClassFile.of().build(ClassDesc.of(name), content));
            return this;
        }

        @Override
        public Class<?> loadClass(String name) throws ClassNotFoundException {
            if (name.startsWith("java.")) return super.loadClass(name);
            asked.add(name + (Thread.holdsLock(this) ? " locked" : ""));
            byte[] bytes = classes.get(name);
            if (bytes == null) throw new ClassNotFoundException(name);
            Class<?> known = findLoadedClass(name);
            return known != null ? known : defineClass(null, bytes, 0, bytes.length);
        }
    }

    interface Step { Object run() throws Exception; }

    static void show(String label, Step step) {
        try {
            System.out.println(label + ": " + step.run());
        } catch (Throwable thrown) {
            Throwable error = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
            System.out.println(label + ": " + error.getClass().getName() + " <- " + error.getCause());
        }
    }

    static Consumer<ClassBuilder> go(MethodTypeDesc type, Consumer<CodeBuilder> body) {
        return t -> t.withMethodBody("go", type, ACC_PUBLIC | ACC_STATIC, body);
    }

    static final ClassDesc A = ClassDesc.of("A"), B = ClassDesc.of("B"), FACE = ClassDesc.of("Face");
    static final Consumer<ClassBuilder> INTERFACE = t -> t.withFlags(ACC_PUBLIC | ACC_INTERFACE | ACC_ABSTRACT);
    static final Consumer<ClassBuilder> UNSOUND = go(MethodTypeDesc.of(CD_int), c -> c.fconst_0().ireturn());

    static void whatVerificationLoads() {
        for (ClassDesc result : List.of(CD_Object, B, FACE, A)) {
            Maker maker = new Maker().add("A", t -> { }).add("B", t -> t.withSuperclass(A)).add("Face", INTERFACE)
                    .add("Made", go(MethodTypeDesc.of(result, B), c -> c.aload(0).areturn()));
            show("returning B as " + result.displayName(), () -> Class.forName("Made", true, maker) + " " + maker.asked);
        }
    }

    static void whenVerificationHappens() {
        Maker maker = new Maker().add("A", UNSOUND).add("B", t -> t.withSuperclass(A))
                .add("Face", INTERFACE.andThen(UNSOUND)).add("Made", t -> t.withInterfaceSymbols(FACE));
        show("only loaded", () -> Class.forName("B", false, maker));
        for (String name : List.of("B", "B", "A", "Made")) show("initialising " + name, () -> Class.forName(name, true, maker));
        show("reflecting", () -> maker.loadClass("A").getDeclaredMethods().length);
    }

    static void failuresAreRemembered() {
        Consumer<ClassBuilder> user = go(MethodTypeDesc.of(CD_Object), c -> c.loadConstant(A).areturn());
        Maker maker = new Maker().add("First", user).add("Second", user);
        Step first = () -> maker.loadClass("First").getMethod("go").invoke(null);
        show("absent", first);
        maker.add("A", t -> { });
        show("there now", first);
        show("from another class", () -> maker.loadClass("Second").getMethod("go").invoke(null));
        show("and still not from the first", first);
        System.out.println(maker.asked);
    }

    static void aLoaderThatLies() {
        Maker maker = new Maker().add("Other", t -> { }).add("Made", go(MTD_void, c -> c.loadConstant(A).pop().return_()));
        maker.classes.put("A", maker.classes.get("Other"));
        show("another class than was asked for", () -> maker.loadClass("Made").getMethod("go").invoke(null));
    }

    static void aHiddenClassIsNotItsNamesake() {
        ClassDesc self = ClassDesc.of("LoadingCorners");
        byte[] bytes = ClassFile.of().build(self, t -> t.withMethodBody("me", MethodTypeDesc.of(self), 0, c -> c.aload(0).areturn()));
        show("hidden class as its namesake", () -> MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass().isHidden());
    }

    static void deepAndWideHierarchies() {
        Maker chain = new Maker().add("C0", t -> { }), lattice = new Maker();
        for (int i = 1; i <= 150; i++) {
            ClassDesc above = ClassDesc.of("C" + (i - 1));
            chain.add("C" + i, t -> t.withSuperclass(above));
        }
        show("deep", () -> Class.forName("C150", true, chain));
        for (int i = 0; i <= 12; i++) {
            List<ClassDesc> above = i == 0 ? List.of() : List.of(ClassDesc.of("L" + (i - 1)), ClassDesc.of("R" + (i - 1)));
            for (String side : List.of("L", "R")) lattice.add(side + i, INTERFACE.andThen(t -> t.withInterfaceSymbols(above)));
        }
        lattice.add("Made", go(MTD_void, c -> c.getstatic(ClassDesc.of("L12"), "absent", CD_int).pop().return_()));
        show("wide", () -> lattice.loadClass("Made").getMethod("go").invoke(null));
    }

    public static void main(String[] args) {
        whatVerificationLoads();
        whenVerificationHappens();
        failuresAreRemembered();
        aLoaderThatLies();
        aHiddenClassIsNotItsNamesake();
        deepAndWideHierarchies();
    }
}
