// Pausing lets the others run, and a long park is a timeout that does not end early.
// verdict: ok
import java.util.concurrent.locks.LockSupport;

public class PollsWithPauses {
    static volatile int stage;

    public static void main(String[] args) {
        Thread main = Thread.currentThread();
        new Thread(() -> {
            stage = 1;
            while (stage != 2) LockSupport.parkNanos(1000);
            stage = 3;
            LockSupport.unpark(main);
        }).start();
        while (stage != 1) LockSupport.parkNanos(1_000_000);
        stage = 2;
        long deadline = System.nanoTime() + 1_000_000_000;
        while (stage != 3 && System.nanoTime() < deadline) LockSupport.parkNanos(deadline - System.nanoTime());
        assert stage == 3;
    }
}
