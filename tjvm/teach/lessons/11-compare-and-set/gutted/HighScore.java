import java.util.concurrent.atomic.AtomicInteger;

public class HighScore {
    private final AtomicInteger best = new AtomicInteger();

    public void submit(int score) {
        best.set(score);
    }

    public int best() {
        return best.get();
    }
}
