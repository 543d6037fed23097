import java.util.concurrent.atomic.AtomicIntegerArray;

/** A door for persons 0 and 1, wide enough for one of them. */
public class Door {
    private final AtomicIntegerArray wants = new AtomicIntegerArray(2);

    public void pass(int me, Runnable walk) {
        int other = 1 - me;
        wants.set(me, 1);
        while (wants.get(other) == 1) {
            Thread.yield(); // "After you."
        }
        walk.run();
        wants.set(me, 0);
    }
}
