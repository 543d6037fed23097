import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

// Three threads add to a counter under a ReentrantLock.
public class LockCounter {
    static final Lock LOCK = new ReentrantLock();
    static int count;

    static void add() {
        for (int i = 0; i < 2; i++) {
            LOCK.lock();
            try {
                count++;
            } finally {
                LOCK.unlock();
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Thread[] threads = new Thread[3];
        for (int i = 0; i < threads.length; i++) (threads[i] = new Thread(LockCounter::add)).start();
        for (Thread thread : threads) thread.join();
        assert count == 6;
    }
}
