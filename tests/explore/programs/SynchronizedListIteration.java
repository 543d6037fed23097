// Iterating over a synchronized list needs its lock.
// verdict: exception
// release: 21
import java.util.*;

public class SynchronizedListIteration {
    public static void main(String[] args) throws Exception {
        List<Integer> l = Collections.synchronizedList(new ArrayList<>(List.of(1, 2, 3)));
        Thread t = new Thread(() -> l.add(4));
        t.start();
        for (int i : l) {
        }
        t.join();
    }
}
