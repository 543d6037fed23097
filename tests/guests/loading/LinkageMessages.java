// The class and the message of each error that defining, linking and resolving can end in.
// release: 25
import static java.lang.classfile.ClassFile.*;
import static java.lang.constant.ConstantDescs.*;

import java.lang.classfile.*;
import java.lang.classfile.attribute.*;
import java.lang.constant.*;
import java.lang.reflect.InvocationTargetException;
import java.util.*;
import java.util.function.Consumer;

public class LinkageMessages {
    public static class Target {
        public static final int FIXED = Integer.parseInt("2");
        public final int fixed = Integer.parseInt("3");
        public int perObject;
        public static int shared;
        private static int secretField;
        protected static int guardedField;

        public static void forClass() { }
        public void forObject() { }
        public final void last() { }
        private static void secret() { }
        protected static void guarded() { }
        static void local() { }
    }

    public interface Left { default void act() { } static void helper() { } }
    public interface Right { default void act() { } }
    public interface Undone extends Left { void act(); }
    public static class Acts implements Left { }
    public abstract static class Partial { public abstract void act(); }
    public sealed interface Closed { record Only() implements Closed { } }
    static class Internal { }
    abstract static class InternalBase { }
    interface InternalFace { }

    static class Maker extends ClassLoader {
        final Map<String, byte[]> classes = new HashMap<>();

        Maker() { super("maker", getSystemClassLoader()); }

        Maker add(String name, Consumer<ClassBuilder> content) {
            classes.put(name, ClassFile.of().build(ClassDesc.of(name), content));
            return this;
        }

        Class<?> define(String name, byte[] bytes) { return defineClass(name, bytes, 0, bytes.length); }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (!classes.containsKey(name)) throw new ClassNotFoundException(name);
            return define(name, classes.get(name));
        }
    }

    interface Step { void run() throws Exception; }

    static final ClassDesc MADE = ClassDesc.of("Made"), OTHER = ClassDesc.of("Other");
    static final ClassDesc TARGET = of(Target.class), LEFT = of(Left.class), RUNNABLE = of(Runnable.class);

    static ClassDesc of(Class<?> type) { return type.describeConstable().orElseThrow(); }

    static void show(String label, Step step) {
        try {
            step.run();
            System.out.println(label + ": fine");
        } catch (Throwable thrown) {
            Throwable error = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
            String text = error + (error.getCause() == null ? "" : " <- " + error.getCause());
            System.out.println(label + ": " + text.replaceAll("@(0x)?[0-9a-f]+", "@"));
        }
    }

    static void define(String label, Consumer<ClassBuilder> content) {
        show(label, () -> new Maker().add("Made", content).loadClass("Made"));
    }

    static void run(String label, Maker maker, ClassDesc base, Consumer<ClassBuilder> content, Consumer<CodeBuilder> body) {
        maker.add("Made", t -> content.accept(t.withSuperclass(base)
                .withMethodBody(INIT_NAME, MTD_void, ACC_PUBLIC, c -> c.aload(0).invokespecial(base, INIT_NAME, MTD_void).return_())
                .withMethodBody("go", MTD_void, ACC_PUBLIC | ACC_STATIC, body.andThen(CodeBuilder::return_))));
        show(label, () -> maker.loadClass("Made").getMethod("go").invoke(null));
    }

    static void run(String label, Consumer<ClassBuilder> content, Consumer<CodeBuilder> body) {
        run(label, new Maker(), CD_Object, content, body);
    }

    static void run(String label, Consumer<CodeBuilder> body) { run(label, t -> { }, body); }

    static CodeBuilder create(CodeBuilder c, ClassDesc type) { return c.new_(type).dup().invokespecial(type, INIT_NAME, MTD_void); }

    static void definitions() {
        define("final superclass", t -> t.withSuperclass(CD_String));
        define("interface as superclass", t -> t.withSuperclass(CD_List));
        define("class as interface", t -> t.withInterfaceSymbols(CD_Number));
        define("own superclass", t -> t.withSuperclass(MADE));
        define("absent superclass", t -> t.withSuperclass(OTHER));
        define("hidden superclass", t -> t.withSuperclass(of(Internal.class)));
        define("hidden abstract superclass", t -> t.withSuperclass(of(InternalBase.class)));
        define("hidden interface", t -> t.withInterfaceSymbols(of(InternalFace.class)));
        define("unexported superclass", t -> t.withSuperclass(ClassDesc.of("sun.nio.cs.StreamEncoder$None")));
        define("unexported interface", t -> t.withInterfaceSymbols(ClassDesc.of("sun.nio.ch.DirectBuffer")));
        define("unexported class", t -> t.withSuperclass(ClassDesc.of("jdk.internal.loader.Resource")));
        define("sealed in another module", t -> t.withInterfaceSymbols(of(Closed.class)));
        define("sealed in the library", t -> t.withInterfaceSymbols(CD_ConstantDesc));
        define("final method", t -> t.withSuperclass(TARGET).withMethodBody("last", MTD_void, 0, CodeBuilder::return_));
        define("private twin of a final method", t -> t.withSuperclass(TARGET).withMethodBody("last", MTD_void, ACC_PRIVATE, CodeBuilder::return_));
        define("preview", t -> t.withVersion(69, 65535));
        define("too new", t -> t.withVersion(70, 0));
        define("abstract and final", t -> t.withFlags(ACC_ABSTRACT | ACC_FINAL));
        Consumer<ClassBuilder> sealed = t -> t.with(PermittedSubclassesAttribute.ofSymbols(ClassDesc.of("p.Listed")));
        show("not permitted", () -> new Maker().add("Other", sealed).add("Made", t -> t.withSuperclass(OTHER)).loadClass("Made"));
        show("permitted", () -> new Maker().add("Other", sealed).add("p.Listed", t -> t.withSuperclass(OTHER)).loadClass("p.Listed"));
        show("permitted but not public", () -> new Maker().add("Other", sealed)
                .add("p.Listed", t -> t.withFlags(0).withSuperclass(OTHER)).loadClass("p.Listed"));
        show("cycle", () -> new Maker().add("Other", t -> t.withSuperclass(MADE)).add("Made", t -> t.withSuperclass(OTHER)).loadClass("Made"));
        byte[] plain = ClassFile.of().build(MADE, t -> { });
        Maker maker = new Maker();
        show("wrong name", () -> maker.define("p.Other", plain));
        show("truncated", () -> maker.define("Made", Arrays.copyOf(plain, 20)));
        show("extra bytes", () -> maker.define("Made", Arrays.copyOf(plain, 200)));
        show("no magic", () -> maker.define(null, new byte[20]));
        show("first", () -> maker.define("Made", plain));
        show("second", () -> maker.define("Made", plain));
        show("java.*", () -> maker.define(null, ClassFile.of().build(ClassDesc.of("java.evil.Made"), t -> { })));
    }

    static void access() {
        run("private method", c -> c.invokestatic(TARGET, "secret", MTD_void));
        run("protected method", c -> c.invokestatic(TARGET, "guarded", MTD_void));
        run("protected method from a subclass", new Maker(), TARGET, t -> { }, c -> c.invokestatic(TARGET, "guarded", MTD_void));
        run("package method", c -> c.invokestatic(TARGET, "local", MTD_void));
        run("private field", c -> c.getstatic(TARGET, "secretField", CD_int).pop());
        run("protected field", c -> c.getstatic(TARGET, "guardedField", CD_int).pop());
        run("package class", c -> c.loadConstant(of(Internal.class)).pop());
        run("array of a package class", c -> c.loadConstant(of(Internal[].class)).pop());
        run("unexported", c -> c.loadConstant(ClassDesc.of("jdk.internal.misc.Unsafe")).pop());
        run("array clone", c -> c.iconst_0().newarray(TypeKind.INT).invokevirtual(CD_Object, "clone", MethodTypeDesc.of(CD_Object)).pop());
        run("another's final static", c -> c.iconst_0().putstatic(TARGET, "FIXED", CD_int));
        run("another's final field", c -> create(c, TARGET).iconst_0().putfield(TARGET, "fixed", CD_int));
        for (int version : new int[] {52, 53}) {
            run("own final static in " + version, t -> t.withVersion(version, 0).withField("x", CD_int, ACC_STATIC | ACC_FINAL),
                    c -> c.iconst_0().putstatic(MADE, "x", CD_int));
            run("own final field in " + version, t -> t.withVersion(version, 0).withField("x", CD_int, ACC_FINAL),
                    c -> create(c, MADE).iconst_0().putfield(MADE, "x", CD_int));
        }
        Consumer<ClassBuilder> secretive = t -> t.withMethodBody("secret", MTD_void, ACC_PRIVATE | ACC_STATIC, CodeBuilder::return_);
        Consumer<CodeBuilder> pry = c -> c.invokestatic(OTHER, "secret", MTD_void);
        run("nestmate", new Maker().add("Other", secretive.andThen(t -> t.with(NestMembersAttribute.ofSymbols(MADE)))),
                CD_Object, t -> t.with(NestHostAttribute.of(OTHER)), pry);
        run("unlisted nestmate", new Maker().add("Other", secretive), CD_Object, t -> t.with(NestHostAttribute.of(OTHER)), pry);
        run("absent host", new Maker().add("Other", secretive), CD_Object, t -> t.with(NestHostAttribute.of(ClassDesc.of("Gone"))), pry);
        run("foreign host", new Maker().add("Other", secretive), CD_Object, t -> t.with(NestHostAttribute.of(TARGET)), pry);
    }

    static void members() {
        run("absent class", c -> c.loadConstant(ClassDesc.of("p.Absent")).pop());
        run("absent element", c -> c.loadConstant(ClassDesc.of("p.Absent").arrayType()).pop());
        run("absent method", c -> c.iconst_0().aconst_null().invokestatic(TARGET, "absent", MethodTypeDesc.of(CD_void, CD_int, CD_String.arrayType())));
        run("absent field", c -> c.getstatic(TARGET, "absent", CD_String).pop());
        run("inherited constructor", new Maker().add("Other", t -> { }), CD_Object, t -> { }, c -> create(c, OTHER).pop());
        run("instance field as static", c -> c.getstatic(TARGET, "perObject", CD_int).pop());
        run("static field as instance", c -> create(c, TARGET).getfield(TARGET, "shared", CD_int).pop());
        run("instance method as static", c -> c.invokestatic(TARGET, "forObject", MTD_void));
        run("static method as virtual", c -> create(c, TARGET).invokevirtual(TARGET, "forClass", MTD_void));
        run("static method as special", new Maker(), TARGET, t -> { }, c -> create(c, MADE).invokespecial(TARGET, "forClass", MTD_void));
        run("static method of an interface", c -> c.aconst_null().invokeinterface(LEFT, "helper", MTD_void));
        run("interface as class", c -> c.aconst_null().invokevirtual(LEFT, "act", MTD_void));
        run("interface as class, static", c -> c.invokestatic(LEFT, "helper", MTD_void, false));
        run("class as interface", c -> create(c, TARGET).invokeinterface(TARGET, "forObject", MTD_void));
        run("class as interface, static", c -> c.invokestatic(TARGET, "forClass", MTD_void, true));
        run("new abstract", c -> c.new_(CD_Number).pop());
        run("new interface", c -> c.new_(CD_List).pop());
        run("a field named like one of the VM's", t -> t.withField("vm$id", CD_int, ACC_STATIC), c -> c.getstatic(MADE, "vm$id", CD_int).pop());
    }

    static void selection() {
        ClassDesc partial = of(Partial.class), undone = of(Undone.class);
        Consumer<CodeBuilder> runIt = c -> create(c, MADE).invokeinterface(RUNNABLE, "run", MTD_void);
        run("not implemented", runIt);
        run("no implementation", t -> t.withInterfaceSymbols(RUNNABLE), runIt);
        run("package implementation", t -> t.withInterfaceSymbols(RUNNABLE).withMethodBody("run", MTD_void, 0, CodeBuilder::return_), runIt);
        run("private implementation", t -> t.withInterfaceSymbols(RUNNABLE).withMethodBody("run", MTD_void, ACC_PRIVATE, CodeBuilder::return_), runIt);
        run("abstract virtual", new Maker(), partial, t -> { }, c -> create(c, MADE).invokevirtual(partial, "act", MTD_void));
        run("abstract special", new Maker(), partial, t -> { }, c -> create(c, MADE).invokespecial(partial, "act", MTD_void));
        run("abstract again", t -> t.withInterfaceSymbols(LEFT).withMethod("act", MTD_void, ACC_PUBLIC | ACC_ABSTRACT, m -> { }),
                c -> create(c, MADE).invokeinterface(LEFT, "act", MTD_void));
        run("conflict", t -> t.withInterfaceSymbols(LEFT, of(Right.class)), c -> create(c, MADE).invokevirtual(MADE, "act", MTD_void));
        run("indirect interface", t -> t.withInterfaceSymbols(undone), c -> create(c, MADE).invokespecial(undone, "act", MTD_void, true));
        Consumer<ClassBuilder> pryingInterface = t -> t.withFlags(ACC_PUBLIC | ACC_INTERFACE | ACC_ABSTRACT).withInterfaceSymbols(LEFT)
                .withMethodBody("secret", MTD_void, ACC_PRIVATE, CodeBuilder::return_)
                .withMethodBody("own", MTD_void, ACC_PUBLIC | ACC_STATIC, c -> create(c, MADE).invokeinterface(OTHER, "secret", MTD_void).return_());
        run("foreign receiver", new Maker().add("Other", pryingInterface), CD_Object, t -> { }, c -> c.invokestatic(OTHER, "own", MTD_void, true));
    }

    public static void main(String[] args) {
        definitions();
        access();
        members();
        selection();
    }
}
