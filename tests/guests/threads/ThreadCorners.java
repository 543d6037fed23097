// Pins corners of threads: deep recursive locks, stack sizes, groups, states, interrupts and stack traces.
// release: 21
import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

public class ThreadCorners {
    static int depth;

    static synchronized void dive() { depth++; dive(); }

    static int sum(int n) { return n == 0 ? 0 : n + sum(n - 1); }

    static void until(Thread thread, Thread.State state) { while (thread.getState() != state) Thread.yield(); }

    interface Body { void run() throws Exception; }

    static Thread start(Body body) {
        Thread thread = new Thread(() -> {
            try { body.run(); } catch (Exception e) { System.out.println(e); }
        });
        thread.start();
        return thread;
    }

    public static void main(String[] args) throws Exception {
        try { dive(); } catch (StackOverflowError e) {
            System.out.println((depth > 5000) + " " + Thread.holdsLock(ThreadCorners.class) + " " + e.getStackTrace().length);
        }
        Thread deep = new Thread(null, () -> System.out.println(sum(1_000_000)), "deep", 1 << 28);
        deep.start();
        deep.join();
        System.out.println(deep.getState() + " " + deep.getThreadGroup() + " " + deep.getStackTrace().length);

        Object lock = new Object();
        Thread timed = start(() -> { synchronized (lock) { lock.wait(100_000); } });
        until(timed, Thread.State.TIMED_WAITING);
        synchronized (lock) {
            timed.interrupt();
            until(timed, Thread.State.BLOCKED);
            System.out.println(timed.getStackTrace()[0].getMethodName());
        }
        timed.join();

        Thread sleeper = start(() -> Thread.sleep(Long.MAX_VALUE));
        until(sleeper, Thread.State.TIMED_WAITING);
        System.out.println(sleeper.join(Duration.ofMillis(20)) + " " + Thread.getAllStackTraces().containsKey(sleeper));
        sleeper.interrupt();
        sleeper.join();
        Thread.sleep(0);
        Thread.sleep(0, 1);
        LockSupport.parkUntil(0);
        LockSupport.parkNanos(-1);
        synchronized (lock) { lock.wait(0, 1); }

        ThreadGroup group = new ThreadGroup("pool") {
            @Override public void uncaughtException(Thread t, Throwable e) { System.out.println("group saw " + e); throw new Error(); }
        };
        Thread failing = new Thread(group, () -> { throw new IllegalStateException("x"); });
        failing.setPriority(2);
        failing.start();
        failing.join();
        System.out.println(group.activeCount() + " " + failing.getPriority());

        AtomicInteger done = new AtomicInteger();
        try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < 3000; i++) executor.submit(() -> { Thread.sleep(20); return done.incrementAndGet(); });
        }
        System.out.println(done);
        Timer timer = new Timer();
        CountDownLatch ticks = new CountDownLatch(3);
        timer.scheduleAtFixedRate(new TimerTask() { public void run() { ticks.countDown(); } }, 1, 5);
        ticks.await();
        timer.cancel();
        Thread main = Thread.currentThread();
        start(() -> { main.join(); System.out.println("main is " + main.getState()); });
    }
}
