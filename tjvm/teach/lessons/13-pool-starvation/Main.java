import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/** Two invoices are worked out on a pool of two. */
public class Main {
    static final Thread caller = Thread.currentThread();
    static final AtomicInteger workers = new AtomicInteger();

    static Thread newWorker(Runnable work) {
        return new Thread(work, "worker-" + workers.incrementAndGet());
    }

    static int lookUp(int price) {
        assert Thread.currentThread() != caller
                : "prices must be looked up in the background";
        return price;
    }

    public static void main(String[] args) throws Exception {
        ExecutorService pool =
                Executors.newFixedThreadPool(2, Main::newWorker);
        try {
            Invoices invoices = new Invoices(pool);
            Future<Integer> book = invoices.total(() -> lookUp(20));
            Future<Integer> lamp = invoices.total(() -> lookUp(40));
            int bookTotal = book.get();
            int lampTotal = lamp.get();
            assert bookTotal == 25 && lampTotal == 45 : "wrong totals";
        } finally {
            pool.shutdown();
        }
    }
}
