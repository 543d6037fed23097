// Backing off for a random time gets there in the end.
// verdict: ok
// release: 21
import java.util.concurrent.*;
import java.util.concurrent.locks.*;

public class RandomBackoff {
    static int n;

    static void go(Lock a, Lock b) {
        try {
            while (true) {
                if (a.tryLock(10, TimeUnit.MILLISECONDS)) {
                    try {
                        if (b.tryLock(10, TimeUnit.MILLISECONDS)) {
                            try {
                                n++;
                                return;
                            } finally {
                                b.unlock();
                            }
                        }
                    } finally {
                        a.unlock();
                    }
                }
                Thread.sleep(ThreadLocalRandom.current().nextInt(10));
            }
        } catch (InterruptedException e) {
        }
    }

    public static void main(String[] args) throws Exception {
        Lock a = new ReentrantLock(), b = new ReentrantLock();
        Thread t = new Thread(() -> go(a, b));
        t.start();
        go(b, a);
        t.join();
        assert n == 2;
    }
}
