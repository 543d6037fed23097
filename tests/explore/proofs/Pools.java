import java.util.List;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicInteger;

/** What a program can notice of a pool's own steps. Each case is a method, named by the argument. */
public class Pools {
    static final AtomicInteger COUNT = new AtomicInteger();
    static int plain;

    static ThreadPoolExecutor pool(BlockingQueue<Runnable> queue) {
        return new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, queue);
    }

    static void handsOver() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        for (int round = 0; round < 2; round++) {
            plain++;
            pool.submit(() -> plain++).get();
        }
        pool.shutdown();
        assert plain == 4;
    }

    static void shutdownAfterCheck() throws Exception {
        ExecutorService pool = pool(new LinkedBlockingQueue<>());
        new Thread(pool::shutdown).start();
        if (!pool.isShutdown()) pool.execute(COUNT::incrementAndGet);
    }

    static void workerNotBackYet() throws Exception {
        ExecutorService pool = pool(new SynchronousQueue<>());
        try {
            for (int round = 0; round < 2; round++) pool.submit(COUNT::incrementAndGet).get();
        } finally {
            pool.shutdown();
        }
    }

    static void stillActive() throws Exception {
        ThreadPoolExecutor pool = pool(new LinkedBlockingQueue<>());
        pool.submit(COUNT::incrementAndGet).get();
        int active = pool.getActiveCount();
        pool.shutdown();
        assert active == 0;
    }

    /** A task that has left the queue does not count as active until its worker has locked itself. */
    static void neitherQueuedNorActive() throws Exception {
        ThreadPoolExecutor pool = pool(new LinkedBlockingQueue<>());
        pool.prestartCoreThread();
        pool.execute(COUNT::incrementAndGet);
        boolean looksIdle = pool.getQueue().isEmpty() && pool.getActiveCount() == 0;
        int count = COUNT.get();
        pool.shutdown();
        assert !looksIdle || count == 1;
    }

    static void getBeforeDone() throws Exception {
        FutureTask<Integer> task = new FutureTask<>(() -> 1) {
            @Override
            protected void done() {
                COUNT.set(1);
            }
        };
        new Thread(task).start();
        assert task.get() == COUNT.get();
    }

    static void neitherRunNorReturned() throws Exception {
        ThreadPoolExecutor pool = pool(new LinkedBlockingQueue<>());
        pool.prestartCoreThread();
        pool.execute(COUNT::incrementAndGet);
        List<Runnable> left = pool.shutdownNow();
        assert left.size() + COUNT.get() == 1;
    }

    static void cancelledButRun() throws Exception {
        ExecutorService pool = pool(new LinkedBlockingQueue<>());
        boolean isCancelled = pool.submit(COUNT::incrementAndGet).cancel(false);
        pool.shutdown();
        pool.awaitTermination(1, TimeUnit.DAYS);
        assert !isCancelled || COUNT.get() == 0;
    }

    public static void main(String[] args) throws Exception {
        Pools.class.getDeclaredMethod(args[0]).invoke(null);
    }
}
