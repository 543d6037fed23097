import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;

/** Lends out the slots 0, 1 and 2. */
public class SlotPool {
    private final AtomicInteger top = new AtomicInteger(0);
    private final AtomicIntegerArray below =
            new AtomicIntegerArray(new int[] {1, 2, -1});

    /** A free slot, or -1 if there is none. */
    public int take() {
        while (true) {
            int slot = top.get();
            if (slot == -1) {
                return -1;
            }
            int next = below.get(slot);
            if (top.compareAndSet(slot, next)) {
                return slot;
            }
        }
    }

    public void giveBack(int slot) {
        while (true) {
            int next = top.get();
            below.set(slot, next);
            if (top.compareAndSet(next, slot)) {
                return;
            }
        }
    }
}
