import java.lang.StackWalker.Option;
import java.util.*;
import java.util.function.Supplier;

public class Walking {
    static final Class<?> INITIALISER = StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE)
        .walk(frames -> frames.findFirst().get().getDeclaringClass());

    static class Callee {
        static Class<?> caller() {
            return StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE).getCallerClass();
        }
    }

    static <T> T deep(int depth, Supplier<T> last) {
        return depth == 0 ? last.get() : deep(depth - 1, last);
    }

    public static List<String> frames(StackWalker walker) {
        return walker.walk(all -> all.map(f -> f.getClassName() + "." + f.getMethodName()).toList());
    }

    public static void main(String[] args) throws Exception {
        System.out.println(INITIALISER + " " + Callee.caller() + " " + Callee.class.getDeclaredMethod("caller").invoke(null));
        for (int depth : new int[] {0, 3, 4, 5, 6, 7, 31, 300}) {
            System.out.println(deep(depth, () -> frames(StackWalker.getInstance())).size());
        }
        var reflective = Walking.class.getMethod("frames", StackWalker.class);
        System.out.println(reflective.invoke(null, StackWalker.getInstance()));
        System.out.println(reflective.invoke(null, StackWalker.getInstance(Option.SHOW_REFLECT_FRAMES)));
        deep(1, () -> StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE).walk(all -> all.toList())).forEach(
            f -> System.out.println(f + " " + f.getDescriptor() + " " + f.getByteCodeIndex() + " " + f.getLineNumber()));
    }
}
