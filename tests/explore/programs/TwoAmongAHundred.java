// Only two of a hundred like threads matter, and one switch between them.
// verdict: exception
// release: 21
import java.util.concurrent.atomic.*;

public class TwoAmongAHundred {
    static volatile int a, b;

    static class W extends Thread {
        int id;

        W(int i) {
            id = i;
        }

        public void run() {
            if (id == 57) {
                a = 1;
                b = 1;
            } else if (id == 83) {
                int p = a, q = b;
                assert p <= q;
            } else {
                N.incrementAndGet();
                N.incrementAndGet();
            }
        }
    }

    static final AtomicInteger N = new AtomicInteger();

    public static void main(String[] args) throws Exception {
        Thread[] t = new Thread[100];
        for (int i = 0; i < 100; i++) t[i] = new W(i);
        for (Thread u : t) u.start();
        for (Thread u : t) u.join();
    }
}
