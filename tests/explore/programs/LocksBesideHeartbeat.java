// A daemon that keeps running does not hide a cycle of ReentrantLocks.
// verdict: deadlock
// release: 21
import java.util.concurrent.locks.*;

public class LocksBesideHeartbeat {
    public static void main(String[] args) throws Exception {
        Lock a = new ReentrantLock(), b = new ReentrantLock();
        Thread beat = new Thread(() -> {
            try {
                while (true) Thread.sleep(100);
            } catch (InterruptedException e) {
            }
        });
        beat.setDaemon(true);
        beat.start();
        Thread t = new Thread(() -> {
            a.lock();
            b.lock();
            b.unlock();
            a.unlock();
        });
        t.start();
        b.lock();
        a.lock();
        a.unlock();
        b.unlock();
        t.join();
    }
}
