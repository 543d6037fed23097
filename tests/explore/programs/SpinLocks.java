// Spinning that ends once another thread runs is no livelock.
// verdict: ok
// release: 21
import java.util.concurrent.atomic.*;

public class SpinLocks {
    static volatile boolean go;
    static int n;
    static final AtomicBoolean L = new AtomicBoolean();

    static void inc() {
        while (!L.compareAndSet(false, true)) {
        }
        n++;
        L.set(false);
    }

    public static void main(String[] args) throws Exception {
        Runnable r = () -> {
            int spins = 0;
            while (!go) {
                spins++;
            }
            inc();
            while (L.getAndSet(true)) Thread.yield();
            n++;
            L.set(false);
        };
        Thread a = new Thread(r), b = new Thread(r);
        a.start();
        b.start();
        go = true;
        inc();
        while (a.isAlive() || b.getState() != Thread.State.TERMINATED) {
        }
        b.join();
        assert n == 5;
    }
}
