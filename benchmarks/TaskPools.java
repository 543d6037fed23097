// Stresses executors, futures, fork/join, read-write locks and wait/notify with many small tasks.
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;

public class TaskPools {
    static class Fibonacci extends RecursiveTask<Long> {
        final int n;

        Fibonacci(int n) { this.n = n; }

        @Override
        protected Long compute() {
            if (n < 2) return (long) n;
            ForkJoinTask<Long> first = new Fibonacci(n - 1).fork();
            return new Fibonacci(n - 2).compute() + first.join();
        }
    }

    static class Mailbox {
        final Deque<Integer> letters = new ArrayDeque<>();

        synchronized void put(int letter) throws InterruptedException {
            while (letters.size() == 32) wait();
            letters.add(letter);
            notifyAll();
        }

        synchronized int take() throws InterruptedException {
            while (letters.isEmpty()) wait();
            notifyAll();
            return letters.poll();
        }
    }

    static long round() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(3);
        ForkJoinPool forking = new ForkJoinPool(2);
        long checksum = forking.invoke(new Fibonacci(27));
        ReadWriteLock lock = new ReentrantReadWriteLock();
        Map<Integer, Integer> totals = new HashMap<>();
        List<CompletableFuture<Integer>> futures = new ArrayList<>();
        for (int i = 0; i < 60_000; i++) {
            int task = i;
            futures.add(CompletableFuture.supplyAsync(() -> task * 7, pool).thenApply(value -> {
                Lock held = task % 8 == 0 ? lock.writeLock() : lock.readLock();
                held.lock();
                try {
                    if (task % 8 == 0) totals.merge(task % 100, value, Integer::sum);
                    return totals.containsKey(-1) ? 0 : value;
                } finally {
                    held.unlock();
                }
            }));
        }
        for (Future<Integer> future : futures) checksum += future.get();
        Mailbox mailbox = new Mailbox();
        pool.submit(() -> {
            for (int i = 0; i < 40_000; i++) mailbox.put(i);
            return null;
        });
        for (int i = 0; i < 40_000; i++) checksum = checksum * 31 + mailbox.take();
        pool.shutdown();
        forking.shutdown();
        return checksum + totals.hashCode();
    }

    public static void main(String[] args) throws Exception {
        for (int i = 0, n = Integer.parseInt(args[0]); i < n; i++) {
            long start = System.nanoTime();
            long checksum = round();
            System.out.println(checksum + " " + (System.nanoTime() - start));
        }
    }
}
