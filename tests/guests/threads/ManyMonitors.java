// flags: -Xmx32m
import java.util.concurrent.CountDownLatch;

/** Many monitors are contended at once, and move between their release and the waking of an entrant. */
public class ManyMonitors {
    static final int PAIRS = 500;
    static volatile Object garbage;

    public static void main(String[] args) throws Exception {
        int[][] counters = new int[PAIRS][1];
        CountDownLatch allHeld = new CountDownLatch(PAIRS);
        Thread[] threads = new Thread[2 * PAIRS];
        for (int i = 0; i < threads.length; i++) {
            int[] counter = counters[i / 2];
            threads[i] = new Thread(() -> {
                synchronized (counter) {
                    allHeld.countDown();
                    try {
                        allHeld.await();
                    } catch (InterruptedException e) {
                        throw new AssertionError(e);
                    }
                    counter[0]++;
                }
                garbage = new byte[200_000];
            });
            threads[i].start();
        }
        for (Thread thread : threads) thread.join();
        System.out.println(java.util.Arrays.stream(counters).filter(counter -> counter[0] == 2).count());
    }
}
