import java.lang.management.*;
import java.util.*;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;

public class Beans {
    static final ReentrantLock LOCK = new ReentrantLock();
    static final CountDownLatch BOTH = new CountDownLatch(2);

    static void meet() {
        BOTH.countDown();
        while (BOTH.getCount() > 0) Thread.yield();
    }

    static synchronized void monitorsThenLock() {
        synchronized ("inner") {
            meet();
            LOCK.lock();
        }
    }

    static Thread daemon(String name, Runnable task) {
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    public static void main(String[] args) throws Exception {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long started = threads.getTotalStartedThreadCount();
        Thread first = daemon("first", () -> { synchronized (BOTH) { monitorsThenLock(); } });
        Thread second = daemon("second", () -> { LOCK.lock(); meet(); synchronized (Beans.class) { LOCK.unlock(); } });
        while (threads.findDeadlockedThreads() == null) Thread.sleep(1);
        System.out.println(threads.findDeadlockedThreads().length + " " + threads.findMonitorDeadlockedThreads());
        for (ThreadInfo info : threads.getThreadInfo(new long[] {first.getId(), second.getId()}, true, true)) {
            System.out.println(info.getThreadName() + " " + info.getThreadState() + " on " + info.getLockInfo().getClassName()
                + " of " + info.getLockOwnerName() + ", owns " + info.getLockedSynchronizers().length);
            for (MonitorInfo held : info.getLockedMonitors()) {
                System.out.println("  " + held.getClassName() + " in " + held.getLockedStackFrame().getMethodName());
            }
        }
        System.out.println(threads.getThreadInfo(1L << 40) + " " + threads.getThreadInfo(first.getId(), 2).getStackTrace().length);
        System.out.println(threads.getTotalStartedThreadCount() - started >= 2 && threads.getCurrentThreadCpuTime() > 0
            && threads.getPeakThreadCount() >= threads.getThreadCount() && threads.getThreadCount() > threads.getDaemonThreadCount());

        long before = collections();
        System.gc();
        MemoryUsage heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
        System.out.println(collections() > before && heap.getUsed() > 0 && heap.getMax() == Runtime.getRuntime().maxMemory());
        System.out.println(ManagementFactory.getMemoryPoolMXBeans().stream().allMatch(p -> p.getPeakUsage().getUsed() >= 0));
        RuntimeMXBean runtime = ManagementFactory.getRuntimeMXBean();
        System.out.println(Math.abs(runtime.getStartTime() + runtime.getUptime() - System.currentTimeMillis()) < 60_000);
        System.out.println(ManagementFactory.getClassLoadingMXBean().getLoadedClassCount() > 400);
        System.out.println(ManagementFactory.getCompilationMXBean().getTotalCompilationTime() >= 0);
        var system = (com.sun.management.OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        System.out.println(system.getTotalMemorySize() >= system.getFreeMemorySize() && system.getProcessCpuTime() > 0);
        System.out.println(ManagementFactory.getPlatformMBeanServer().getAttribute(threads.getObjectName(), "SynchronizerUsageSupported"));
    }

    static long collections() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream().mapToLong(GarbageCollectorMXBean::getCollectionCount).sum();
    }
}
