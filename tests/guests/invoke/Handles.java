// flags: -esa
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.*;
import java.util.concurrent.atomic.AtomicReference;

public class Handles {
    public interface Named {
        String name();
        default String greet() { return "hi " + name(); }
    }
    abstract static class Base implements Named {
        public String toString() { return "base"; }
    }
    static class Impl extends Base {
        static long total = 3;
        double share;
        public String name() { return "impl"; }
        public String toString() { return "impl"; }
        static MethodHandles.Lookup lookup() { return MethodHandles.lookup(); }
    }
    static class Late {
        static { System.out.println("Late initialised"); }
        static int answer() { return 42; }
    }
    interface Action { Object run() throws Throwable; }

    static void show(Action action) {
        try {
            System.out.println(action.run());
        } catch (Throwable e) {
            System.out.println(e.toString().replaceAll("@\\w+", "") + (e.getCause() == null ? "" : " from " + e.getCause().getClass()));
        }
    }

    public static void main(String[] args) throws Throwable {
        var lookup = MethodHandles.lookup();
        var text = methodType(String.class);
        Impl impl = new Impl();
        show(() -> lookup.findVirtual(Base.class, "name", text).invoke(impl));
        show(() -> lookup.findVirtual(Impl.class, "greet", text).invoke(impl));
        show(() -> lookup.findVirtual(Named.class, "greet", text).invoke(impl));
        show(() -> lookup.findVirtual(Named.class, "toString", text).invoke(impl));
        show(() -> lookup.unreflect(Named.class.getMethod("name")).invoke(impl));
        show(() -> lookup.revealDirect(lookup.findVirtual(Impl.class, "greet", text)));
        show(() -> Impl.lookup().findSpecial(Object.class, "toString", text, Impl.class).invoke(impl));
        show(() -> ((int[]) lookup.findVirtual(int[].class, "clone", methodType(Object.class)).invoke(new int[2])).length);
        show(() -> lookup.findVirtual(Named.class, "name", text).invoke((Named) null));
        show(() -> lookup.findVirtual(Impl.class, "absent", text));
        show(() -> lookup.findStatic(Impl.class, "name", text));
        show(() -> lookup.findGetter(Impl.class, "share", int.class));
        show(() -> lookup.findGetter(Impl.class, "total", long.class));
        show(() -> lookup.findVirtual(String.class, "isLatin1", methodType(boolean.class)).type());
        show(() -> (int) lookup.findVirtual(Impl.class, "name", text).invokeExact(impl));
        show(() -> MethodHandle.class.getMethod("invoke", Object[].class).invoke(MethodHandles.zero(int.class), (Object) null));
        show(() -> VarHandle.class.getMethod("getAndAddRelease", Object[].class).invoke(MethodHandles.arrayElementVarHandle(int[].class), (Object) null));

        MethodHandle answer = lookup.findStatic(Late.class, "answer", methodType(int.class));
        System.out.println("found");
        var site = new MutableCallSite(answer);
        MethodHandle invoker = site.dynamicInvoker();
        long sum = 0;
        for (int i = 0; i < 300; i++) {
            sum += (int) invoker.invokeExact();
            if (i == 200) site.setTarget(MethodHandles.constant(int.class, 1));
        }
        System.out.println(sum);

        VarHandle total = lookup.findStaticVarHandle(Impl.class, "total", long.class);
        VarHandle share = lookup.findVarHandle(Impl.class, "share", double.class);
        share.set(impl, 0.5);
        System.out.println(total.getAndAdd(4) + " " + Impl.total + " " + share.compareAndSet(impl, 0.5, 2.0));
        System.out.println(new AtomicReference<>("a").compareAndSet("a", "b"));
        show(() -> MethodHandleProxies.asInterfaceInstance(Named.class, MethodHandles.constant(String.class, "p")).greet());
    }
}
