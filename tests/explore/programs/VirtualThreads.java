// Closing the executor waits for its virtual threads.
// verdict: ok
// release: 21
import java.util.*;
import java.util.concurrent.*;

public class VirtualThreads {
    static int[] r = new int[3];
    static final ThreadLocal<int[]> T = ThreadLocal.withInitial(() -> new int[1]);

    public static void main(String[] args) throws Exception {
        try (var e = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < 3; i++) {
                int k = i;
                e.submit(() -> {
                    Thread.sleep(5);
                    r[k] = ++T.get()[0];
                    return null;
                });
            }
        }
        assert r[0] + r[1] + r[2] == 3;
        Thread v = Thread.ofVirtual().start(() -> r[0] = 9);
        v.join();
        assert r[0] == 9;
    }
}
