import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;

/**
 * Each argument is a thread: a list of steps such as "x=1:release", "y:acquire", "x+1" (atomic) or "full".
 * It prints what the reads saw, in order, as one digit each.
 */
public class Litmus {
    static final VarHandle CELL = MethodHandles.arrayElementVarHandle(int[].class);
    static final int[] MEMORY = new int[3];

    static int read(int at, String mode) {
        return switch (mode) {
            case "plain" -> MEMORY[at];
            case "opaque" -> (int) CELL.getOpaque(MEMORY, at);
            case "acquire" -> (int) CELL.getAcquire(MEMORY, at);
            default -> (int) CELL.getVolatile(MEMORY, at);
        };
    }

    static void write(int at, int value, String mode) {
        switch (mode) {
            case "plain" -> MEMORY[at] = value;
            case "opaque" -> CELL.setOpaque(MEMORY, at, value);
            case "release" -> CELL.setRelease(MEMORY, at, value);
            default -> CELL.setVolatile(MEMORY, at, value);
        }
    }

    static Runnable step(String text, StringBuilder seen) {
        int at = text.charAt(0) - 'x';
        String mode = text.substring(text.indexOf(':') + 1);
        return switch (at < 0 ? text : text.substring(1, 2)) {
            case "full" -> VarHandle::fullFence;
            case "release" -> VarHandle::releaseFence;
            case "acquire" -> VarHandle::acquireFence;
            case "=" -> () -> write(at, text.charAt(2) - '0', mode);
            case "+" -> () -> seen.append((int) CELL.getAndAdd(MEMORY, at, 1));
            default -> () -> seen.append(read(at, mode));
        };
    }

    public static void main(String[] arguments) throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        List<StringBuilder> results = new ArrayList<>();
        for (String argument : arguments) {
            StringBuilder seen = new StringBuilder();
            List<Runnable> steps = new ArrayList<>();
            for (String text : argument.split(" ")) {
                steps.add(step(text, seen));
            }
            results.add(seen);
            threads.add(new Thread(() -> steps.forEach(Runnable::run)));
        }
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }
        System.out.print(String.join("", results));
    }
}
