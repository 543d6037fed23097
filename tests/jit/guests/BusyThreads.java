// flags: -Xmx24m
import java.util.concurrent.atomic.AtomicLong;

/** Compiled code that never blocks is still pre-empted, holds its locks, and survives collections. */
public class BusyThreads extends Thread {
    record Link(long value, Link next) {}

    static volatile boolean finished;
    static final AtomicLong ATOMIC = new AtomicLong();
    static long locked;
    long total;

    static synchronized void add(long amount) { locked += amount; }

    @Override
    public void run() {
        for (int round = 0; round < 1500; round++) {
            Link chain = null;
            for (int i = 0; i < 500; i++) chain = new Link(i + round, chain);
            for (; chain != null; chain = chain.next()) {
                total += chain.value();
                add(chain.value());
                ATOMIC.incrementAndGet();
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Thread spinner = new Thread() {
            @Override
            public void run() { while (!finished) {} }
        };
        spinner.start();
        BusyThreads[] workers = {new BusyThreads(), new BusyThreads(), new BusyThreads()};
        for (Thread worker : workers) worker.start();
        for (BusyThreads worker : workers) {
            worker.join();
            System.out.println(worker.total);
        }
        finished = true;
        spinner.join();
        System.out.println(locked);
        System.out.println(ATOMIC.get());
    }
}
