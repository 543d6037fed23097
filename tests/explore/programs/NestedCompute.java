// computeIfAbsent holds a lock while its function runs.
// verdict: deadlock
// release: 21
import java.util.concurrent.*;

public class NestedCompute {
    public static void main(String[] args) throws Exception {
        var a = new ConcurrentHashMap<Integer, Integer>();
        var b = new ConcurrentHashMap<Integer, Integer>();
        Thread t = new Thread(() -> a.computeIfAbsent(1, k -> b.computeIfAbsent(1, j -> 1)));
        t.start();
        b.computeIfAbsent(1, k -> a.computeIfAbsent(1, j -> 1));
        t.join();
    }
}
