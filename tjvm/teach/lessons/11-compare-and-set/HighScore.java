import java.util.concurrent.atomic.AtomicInteger;

public class HighScore {
    private final AtomicInteger best = new AtomicInteger();

    public void submit(int score) {
        int seen = best.get();
        if (score > seen) {
            best.compareAndSet(seen, score);
        }
    }

    public int best() {
        return best.get();
    }
}
