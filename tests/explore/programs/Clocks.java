// Virtual time is at least as far on as each sleep says.
// verdict: ok
// release: 21
public class Clocks {
    static volatile boolean f;

    public static void main(String[] args) throws Exception {
        long t0 = System.nanoTime();
        Thread.sleep(50);
        assert System.nanoTime() - t0 >= 50_000_000L;
        long end = System.currentTimeMillis() + 200;
        while (System.currentTimeMillis() < end) {
        }
        Thread t = new Thread(() -> f = true);
        t.start();
        long dl = System.currentTimeMillis() + 5000;
        while (!f && System.currentTimeMillis() < dl) Thread.sleep(10);
        assert f;
        Object o = new Object();
        t0 = System.nanoTime();
        synchronized (o) {
            o.wait(30);
        }
        assert System.nanoTime() - t0 >= 30_000_000L;
    }
}
