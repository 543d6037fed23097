// A timeout must not fire while the work that it waits for can still be done.
// verdict: ok
// release: 21
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

public class ScheduledPool {
    public static void main(String[] args) throws Exception {
        ScheduledExecutorService s = Executors.newScheduledThreadPool(2);
        CountDownLatch l = new CountDownLatch(3);
        int[] n = {0};
        ScheduledFuture<?> f = s.scheduleAtFixedRate(() -> {
            n[0]++;
            l.countDown();
        }, 10, 10, TimeUnit.MILLISECONDS);
        assert l.await(10, TimeUnit.SECONDS);
        f.cancel(false);
        s.shutdown();
        assert s.awaitTermination(5, TimeUnit.SECONDS);
        assert n[0] >= 3;
    }
}
