// Closing an executor waits with a timeout, but again and again.
// verdict: deadlock
// release: 21
import java.util.concurrent.*;

public class ClosedWithTaskStuck {
    public static void main(String[] args) {
        CountDownLatch never = new CountDownLatch(1);
        Callable<Boolean> stuck = () -> {
            never.await();
            return true;
        };
        try (var pool = Executors.newSingleThreadExecutor()) {
            pool.submit(() -> {
                try (var each = Executors.newVirtualThreadPerTaskExecutor()) {
                    each.submit(stuck);
                }
            });
        }
    }
}
