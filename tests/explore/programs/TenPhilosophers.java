// All ten must hold their left fork at once.
// verdict: deadlock
// release: 21
public class TenPhilosophers {
    public static void main(String[] args) throws Exception {
        int n = 10;
        Object[] f = new Object[n];
        for (int i = 0; i < n; i++) f[i] = new Object();
        Thread[] t = new Thread[n];
        for (int i = 0; i < n; i++) {
            Object l = f[i], r = f[(i + 1) % n];
            t[i] = new Thread(() -> {
                for (int k = 0; k < 3; k++) synchronized (l) {
                        synchronized (r) {}
                    }
            });
            t[i].start();
        }
        for (Thread u : t) u.join();
    }
}
