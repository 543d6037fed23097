// Collections and the cleaner's thread take part in a schedule.
// verdict: ok
// release: 21
import java.lang.ref.*;
import java.util.*;
import java.util.concurrent.*;

public class CleanerAndCollections {
    static int n;

    public static void main(String[] args) throws Exception {
        CountDownLatch l = new CountDownLatch(1);
        Cleaner c = Cleaner.create();
        n = 1;
        c.register(new Object(), () -> { l.countDown(); });
        Thread t = new Thread(() -> {
            for (int i = 0; i < 400; i++) {
                byte[] b = new byte[100000];
            }
        });
        t.start();
        WeakReference<Object> w = new WeakReference<>(new Object());
        while (w.get() != null) System.gc();
        l.await();
        t.join();
    }
}
