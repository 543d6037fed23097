// Threads that fight over one thing for as long as they are told, and check that nothing was lost.
// Usage: Contention allocation|cas|monitors|clinit MILLISECONDS
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntSupplier;

public class Contention {
    static final int THREADS = 4;
    static volatile boolean over;
    static volatile long sink;

    interface Work {
        /** Returns how many times it did its job. */
        long run(int id) throws Exception;
    }

    static void check(boolean holds, String what) {
        if (!holds) {
            System.out.println("FAILED: " + what);
            Runtime.getRuntime().halt(1);
        }
    }

    /** Only threads that keep busy are sent to another process. */
    public static void compute(int steps) {
        long x = sink | 1;
        for (int i = 0; i < steps; i++) x = x * 6364136223846793005L + (x >>> 33);
        if (x == 0) sink = x;
    }

    static long together(long millis, Work work) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(THREADS);
        List<Future<Long>> results = new ArrayList<>();
        for (int t = 0; t < THREADS; t++) {
            int id = t;
            results.add(pool.submit(() -> work.run(id)));
        }
        Thread.sleep(millis);
        over = true;
        pool.shutdown();
        long total = 0;
        for (Future<Long> result : results) total += result.get();
        return total;
    }

    record Stamped(long stamp, long[] words, Stamped next) {
        void verify() {
            for (long word : words) if (word != stamp) check(false, "objects overlap");
        }
    }

    /** Objects of every size, handed from thread to thread through an old array. */
    static long allocation(long millis) throws Exception {
        AtomicReferenceArray<Stamped> board = new AtomicReferenceArray<>(2048);
        return together(millis, id -> {
            long count = 0;
            for (Stamped last = null; !over; count++) {
                long stamp = count << 8 | id + 1;
                int mix = (int) (stamp * 0x9E3779B97F4A7C15L >>> 40);
                long[] words = new long[count % 20_000 == 0 ? 150_000 : count % 200 == 0 ? 600 : mix % 9];
                for (long word : words) if (word != 0) check(false, "a new object is not zero");
                Arrays.fill(words, stamp);
                last = new Stamped(stamp, words, count % 4 == 0 ? null : last);
                for (Stamped old = board.getAndSet(mix % 2048, last); old != null; old = old.next) old.verify();
                if (id == 0 && count % 50_000 == 0) System.gc();
            }
            return count;
        });
    }

    static long cas(long millis) throws Exception {
        AtomicLong swapped = new AtomicLong(), added = new AtomicLong();
        AtomicReference<Long> boxed = new AtomicReference<>(0L);
        long total = together(millis, id -> {
            long count = 0;
            for (; !over; count++) {
                for (long seen = swapped.get(); !swapped.compareAndSet(seen, seen + 1); ) seen = swapped.get();
                added.incrementAndGet();
                boxed.updateAndGet(value -> value + 1);
            }
            return count;
        });
        check(swapped.get() == total && added.get() == total && boxed.get() == total, "an update was lost");
        return total;
    }

    static class Account {
        long count;
        int inside;

        synchronized void visit(boolean waits) throws InterruptedException {
            check(++inside == 1, "two threads hold one monitor");
            long before = count;
            compute(20);
            synchronized (this) {
                count = before + 1;
            }
            inside--;
            notifyAll();
            if (waits) wait(1);
        }
    }

    static long monitors(long millis) throws Exception {
        Account[] accounts = {new Account(), new Account(), new Account()};
        long total = together(millis, id -> {
            long count = 0;
            for (; !over; count++) {
                accounts[(int) (count % 3)].visit(count % 100_000 == id);
                compute(count % 512 == 0 ? 400_000 : 100);
            }
            return count;
        });
        check(Arrays.stream(accounts).mapToLong(each -> each.count).sum() == total, "an update was lost");
        return total;
    }

    public static final AtomicInteger initialisers = new AtomicInteger();

    /** Each race has a loader of its own, which defines this class anew. */
    public static class Fresh {
        static final int[] TABLE = new int[64];
        static int serial;

        static {
            serial = initialisers.incrementAndGet();
            compute(serial % 4 == 0 ? 600_000 : 10);
            Arrays.fill(TABLE, serial);
        }
    }

    /** Uses Fresh from bytecode, so that the race is met in the kernel of whichever process runs it. */
    public static class Racer implements IntSupplier {
        public int getAsInt() {
            return Fresh.TABLE[63];
        }
    }

    static class Loader extends ClassLoader {
        static final List<String> OWN = List.of("Contention$Fresh", "Contention$Racer");

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            Class<?> known = findLoadedClass(name);
            if (known != null || !OWN.contains(name)) return known != null ? known : super.loadClass(name, resolve);
            try (InputStream in = Contention.class.getResourceAsStream(name + ".class")) {
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    record Race(int number, IntSupplier racer, AtomicInteger arrived, AtomicInteger finished) {
        static Race of(int number) throws Exception {
            Object racer = new Loader().loadClass("Contention$Racer").getConstructor().newInstance();
            return new Race(number, (IntSupplier) racer, new AtomicInteger(), new AtomicInteger());
        }
    }

    static volatile Race race;

    static long clinit(long millis) throws Exception {
        race = Race.of(1);
        long total = together(millis, id -> {
            long count = 0;
            for (Race current; (current = race) != null; count++) {
                compute(300_000);
                current.arrived.incrementAndGet();
                while (current.arrived.get() < THREADS) Thread.onSpinWait();
                check(current.racer.getAsInt() == current.number, "a class was used half or twice initialised");
                if (current.finished.incrementAndGet() == THREADS) race = over ? null : Race.of(current.number + 1);
                while (race == current) Thread.onSpinWait();
            }
            return count;
        });
        check(total == (long) THREADS * initialisers.get(), "an initialiser ran twice");
        return total;
    }

    public static void main(String[] args) throws Exception {
        long millis = Long.parseLong(args[1]);
        long total = switch (args[0]) {
            case "allocation" -> allocation(millis);
            case "cas" -> cas(millis);
            case "monitors" -> monitors(millis);
            case "clinit" -> clinit(millis);
            default -> throw new IllegalArgumentException(args[0]);
        };
        System.out.println(total + " operations");
    }
}
