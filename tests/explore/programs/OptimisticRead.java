// A StampedLock's optimistic reader races, and knows it.
// verdict: ok
// release: 21
import java.util.concurrent.locks.*;

public class OptimisticRead {
    static int a, b;

    public static void main(String[] args) throws Exception {
        StampedLock l = new StampedLock();
        Thread t = new Thread(() -> {
            long s = l.writeLock();
            a++;
            b++;
            l.unlockWrite(s);
        });
        t.start();
        long s = l.tryOptimisticRead();
        int p = a, q = b;
        if (!l.validate(s)) {
            s = l.readLock();
            p = a;
            q = b;
            l.unlockRead(s);
        }
        assert p == q;
        t.join();
    }
}
