// An idle worker keeps the program from ever ending.
// verdict: deadlock
// release: 21
import java.util.concurrent.*;

public class PoolNeverShutDown {
    public static void main(String[] args) throws Exception {
        Executors.newFixedThreadPool(1).submit(() -> 1).get();
    }
}
