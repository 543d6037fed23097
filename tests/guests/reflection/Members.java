import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.Callable;

public class Members {
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.TYPE_USE, ElementType.METHOD, ElementType.PARAMETER, ElementType.RECORD_COMPONENT})
    @interface Tag {
        String text() default "é\0";
        long big() default 1L << 40;
        float part() default 0.1f;
        double[] many() default {1e300, -0.0};
        Class<?> type() default int[].class;
    }

    sealed interface Shape permits Dot, Box {}
    record Dot(@Tag(big = -1) int x, List<@Tag String> names) implements Shape {}
    static final class Box implements Shape {
        private static final long SIDE = 7;
        protected volatile @Tag String label;
        @Tag(text = "m") <T extends Number> T pick(@Tag int n, T... from) throws java.io.IOException {
            return from[n];
        }
    }
    enum Colour { RED {}, BLUE }

    static void show(Callable<Object> action) {
        try {
            Object result = action.call();
            System.out.println(result instanceof Object[] all ? Arrays.deepToString(all) : result);
        } catch (Throwable e) {
            System.out.println(e + (e.getCause() == null ? "" : " from " + e.getCause()));
        }
    }

    static List<String> sorted(Object[] things) {
        return Arrays.stream(things).map(String::valueOf).sorted().toList();
    }

    public static void main(String[] args) throws Exception {
        class Local {}
        for (Class<?> c : List.of(Dot.class, Shape.class, Local.class, Colour.RED.getClass(), new Object() {}.getClass(),
                int.class, void.class, Box[][].class, Map.Entry.class, Tag.class)) {
            System.out.println(c.toGenericString() + "|" + c.getSimpleName() + "|" + c.getCanonicalName() + "|"
                + c.getModifiers() + "|" + c.getDeclaringClass() + "|" + c.getEnclosingMethod() + "|" + c.getNestHost()
                + "|" + c.getSuperclass() + "|" + sorted(c.getInterfaces()) + "|" + c.isRecord() + c.isSealed());
        }
        show(() -> sorted(Members.class.getDeclaredClasses()));
        show(() -> sorted(Box.class.getNestMembers()));
        show(Shape.class::getPermittedSubclasses);
        show(Box.class::getDeclaredFields);
        show(() -> Arrays.stream(Class.class.getDeclaredFields()).anyMatch(f -> f.getName().startsWith("vm")));
        Method pick = Box.class.getDeclaredMethod("pick", int.class, Number[].class);
        show(pick::toGenericString);
        Tag tag = pick.getAnnotation(Tag.class);
        show(() -> List.of(tag.text(), tag.big(), tag.part(), Arrays.toString(tag.many()), tag.type()));
        show(() -> ((Tag) pick.getParameterAnnotations()[0][0]).text().chars().boxed().toList());
        show(() -> Box.class.getDeclaredField("label").getAnnotatedType().getAnnotations().length);
        for (RecordComponent part : Dot.class.getRecordComponents()) {
            show(() -> part + " " + part.getGenericType() + " " + part.getAccessor() + part.getAnnotations().length);
        }
        show(Dot.class.getDeclaredConstructors()[0]::getParameters);
        show(() -> pick.invoke(new Box(), (short) 1, new Number[] {1, 2.5}));
        show(() -> pick.invoke(new Box(), 5, new Number[0]));
        show(() -> pick.invoke("box", 5, null));
        show(() -> pick.invoke(new Box(), 5L, null));
        show(() -> {
            Field x = Dot.class.getDeclaredField("x");
            x.setAccessible(true);
            x.set(new Dot(1, null), 2);
            return x;
        });
        for (String name : List.of("[I", "[[LMembers;", "java/lang/String", "", "[", "[V", "[Lno.Such;", "int", "a..b", "LMembers;")) {
            show(() -> Class.forName(name));
        }
        show(() -> Array.newInstance(int.class, 2, 1, 3));
        show(() -> Array.newInstance(void.class, 1));
        show(() -> Array.newInstance(String.class, 1, -4));
        show(() -> Array.getLong(new char[] {'a'}, 0));
        show(() -> Array.getFloat(new long[] {(1L << 60) + (1L << 36) + 1}, 0));
        show(() -> Array.getInt(new long[1], 0));
        show(() -> Array.getInt(new Integer[1], 0));
        show(() -> Array.get(new byte[1], 1));
        show(() -> Array.get("text", 0));
        show(() -> { double[] d = {0}; Array.set(d, 0, 'a'); return d[0]; });
        show(() -> { Array.set(new int[1], 0, null); return 0; });
        show(() -> { Array.set(new String[1], 0, 1); return 0; });
        for (Object array : List.of(new boolean[] {true, false}, new byte[] {-1, 0}, new char[] {'中', 0}, new short[] {-300, 0},
                new int[] {-7, 0}, new long[] {-1L << 40, 0}, new float[] {1.5f, 0}, new double[] {-2.5, 0}, new String[] {"s", null})) {
            Array.set(array, 1, Array.get(array, 0));
            show(() -> new Object[] {array, Array.get(array, 1).getClass(), Array.get(array, 1).hashCode()});
        }
        Comparator<?> proxy = (Comparator<?>) Proxy.newProxyInstance(Members.class.getClassLoader(),
            new Class<?>[] {Comparator.class}, (self, method, given) -> method.isDefault() ? null : method.getName().length());
        show(() -> proxy.compare(null, null) + " " + proxy.hashCode() + " " + proxy.reversed());
    }
}
