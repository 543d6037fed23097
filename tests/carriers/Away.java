// Two threads spin, so that one is sent to a carrier. Each line of standard input then orders something.
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileChannel.MapMode;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;

public class Away {
    static final Object[] LOCKS = {new Object(), new Object()};
    static volatile MappedByteBuffer mapped;
    static volatile boolean crossing;

    static void spin(int id) {
        synchronized (LOCKS[id]) {
            while (!Thread.currentThread().isInterrupted()) {
                MappedByteBuffer buffer = mapped;
                if (buffer != null) buffer.put(id, (byte) (buffer.get(2) + 1));
                if (crossing) {
                    synchronized (LOCKS[1 - id]) {
                        return;
                    }
                }
            }
        }
    }

    static String map(MapMode mode) throws Exception {
        Path path = Path.of(mode + ".data");
        try (FileChannel file = FileChannel.open(
                path, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            MappedByteBuffer buffer = mapped = file.map(mode, 0, 3);
            for (int value = 1; value <= 20; value++) {
                buffer.put(2, (byte) value);
                while (buffer.get(0) != value + 1 || buffer.get(1) != value + 1) Thread.sleep(3);
            }
            return "both saw the file";
        }
    }

    public static void main(String[] args) throws Exception {
        Thread[] spinners = {new Thread(() -> spin(0), "left"), new Thread(() -> spin(1), "right")};
        for (Thread spinner : spinners) spinner.start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        BufferedReader orders = new BufferedReader(new InputStreamReader(System.in));
        for (String order; (order = orders.readLine()) != null; ) {
            switch (order) {
                case "stacks" -> {
                    for (Thread spinner : spinners) {
                        boolean spins = Arrays.stream(spinner.getStackTrace())
                                .anyMatch(frame -> frame.getMethodName().equals("spin"));
                        System.out.println(spinner.getState() + " " + spins);
                    }
                }
                case "shared" -> System.out.println(map(MapMode.READ_WRITE));
                case "private" -> System.out.println(map(MapMode.PRIVATE));
                case "interrupt" -> Arrays.stream(spinners).forEach(Thread::interrupt);
                case "children" -> System.out.println(ProcessHandle.current().descendants().count());
                case "cross" -> crossing = true;
                case "exit" -> System.exit(7);
                default -> throw new IllegalArgumentException(order);
            }
        }
    }
}
