import java.util.concurrent.atomic.AtomicInteger;

// Three threads add to a counter, each retrying until its compare-and-set succeeds.
public class CasCounter {
    static final AtomicInteger COUNT = new AtomicInteger();

    static void add() {
        for (int i = 0; i < 3; i++) {
            int seen;
            do {
                seen = COUNT.get();
            } while (!COUNT.compareAndSet(seen, seen + 1));
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Thread[] threads = new Thread[3];
        for (int i = 0; i < threads.length; i++) (threads[i] = new Thread(CasCounter::add)).start();
        for (Thread thread : threads) thread.join();
        assert COUNT.get() == 9;
    }
}
