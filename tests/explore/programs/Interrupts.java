// An interrupt orders what came before it, and a long sleep waits for it.
// verdict: ok
// release: 21
import java.util.concurrent.*;

public class Interrupts {
    static int d;

    public static void main(String[] args) throws Exception {
        Thread t = new Thread(() -> {
            try {
                Thread.sleep(60000);
                assert false;
            } catch (InterruptedException e) {
                assert d == 1;
            }
        });
        t.start();
        d = 1;
        t.interrupt();
        t.join();
        Thread u = new Thread(() -> {
            int k = 0;
            while (!Thread.currentThread().isInterrupted()) k++;
            assert d == 2;
        });
        u.start();
        Thread.sleep(20);
        d = 2;
        u.interrupt();
        u.join();
        ExecutorService e = Executors.newCachedThreadPool();
        Future<?> f = e.submit(() -> {
            new LinkedBlockingQueue<>().take();
            return 1;
        });
        try {
            f.get(50, TimeUnit.MILLISECONDS);
            assert false;
        } catch (TimeoutException z) {
            f.cancel(true);
        }
        e.shutdownNow();
        assert e.awaitTermination(1, TimeUnit.SECONDS);
    }
}
