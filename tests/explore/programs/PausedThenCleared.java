// A short park is a sleep, and so may end between another thread's check and its use.
// verdict: exception
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;

public class PausedThenCleared {
    public static void main(String[] args) {
        AtomicReference<String> connection = new AtomicReference<>("open");
        new Thread(() -> {
            LockSupport.parkNanos(1000);
            connection.set(null);
        }).start();
        if (connection.get() != null) connection.get().length();
    }
}
