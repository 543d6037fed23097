import java.util.concurrent.atomic.AtomicIntegerArray;

/** A door for persons 0 and 1, wide enough for one of them. */
public class Door {
    private final AtomicIntegerArray wants = new AtomicIntegerArray(2);

    public void pass(int me, Runnable walk) {
    }
}
