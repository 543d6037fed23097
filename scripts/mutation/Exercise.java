import java.io.*;
import java.lang.reflect.*;
import java.util.*;

/**
 * Runs every constructor and method of each mutant that links, from a given one on, and prints each one's
 * number before it starts. A mutant may loop for ever, so the first slow one ends the process.
 */
public class Exercise {
    static final int PATIENCE_MILLIS = 1500, GAVE_UP = 7;
    static final PrintStream NOWHERE = new PrintStream(OutputStream.nullOutputStream());

    static Object sample(Class<?> type, Object self, int round) {
        if (type == boolean.class) return round % 2 == 0;
        if (type == char.class) return 'c';
        if (type.isPrimitive()) return (byte) round;
        if (type.isArray()) return Array.newInstance(type.getComponentType(), 3);
        if (type.isInstance(self) && round == 1) return self;
        return type.isInstance("text") ? "text" : null;
    }

    static Object call(Executable target, Object self, int round) {
        Object[] arguments = Arrays.stream(target.getParameterTypes()).map(type -> sample(type, self, round)).toArray();
        try {
            target.setAccessible(true);
            return target instanceof Method method ? method.invoke(self, arguments) : ((Constructor<?>) target).newInstance(arguments);
        } catch (Throwable expected) {
            if (expected.getCause() != null) expected.getCause().printStackTrace(NOWHERE);
            return null;
        }
    }

    /** Asks for each part of the class file that the VM reads only on demand. */
    static void reflect(Class<?> type) {
        List<Runnable> questions = List.of(
            type::toGenericString, type::getAnnotations, type::getAnnotatedInterfaces, type::getCanonicalName,
            type::getDeclaredClasses, type::getEnclosingMethod, type::getNestMembers, type::getRecordComponents,
            type::getPermittedSubclasses, () -> Arrays.stream(type.getDeclaredFields()).forEach(Field::getAnnotatedType),
            () -> Arrays.stream(type.getDeclaredMethods()).forEach(Method::getParameters));
        for (Runnable question : questions) {
            try {
                question.run();
            } catch (Throwable expected) {
            }
        }
    }

    static void exercise(Class<?> type) {
        reflect(type);
        for (int round = 0; round < 3; round++) {
            Object self = null;
            for (Constructor<?> constructor : type.getDeclaredConstructors()) {
                Object made = call(constructor, null, round);
                if (made != null) self = made;
            }
            for (Method method : type.getDeclaredMethods()) {
                if (self != null || Modifier.isStatic(method.getModifiers())) call(method, self, round);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        int number = -1;
        for (Map.Entry<String, byte[]> mutant : Judge.readBatch(args[0])) {
            if (++number < Integer.parseInt(args[1])) continue;
            Judge judge = new Judge();
            if (!judge.judge(mutant.getKey(), mutant.getValue()).startsWith("accepted")) continue;
            System.out.println("exercising " + number);
            Thread worker = new Thread(() -> exercise(judge.defined));
            worker.setUncaughtExceptionHandler((thread, expected) -> { });
            worker.start();
            worker.join(PATIENCE_MILLIS);
            if (worker.isAlive()) Runtime.getRuntime().halt(GAVE_UP);
            if (number % 100 == 0) System.gc();
        }
        Runtime.getRuntime().halt(0);
    }
}
