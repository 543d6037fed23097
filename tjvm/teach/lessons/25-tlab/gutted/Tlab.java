import java.util.concurrent.atomic.AtomicInteger;

/** One thread's allocator. Only top is shared with other threads. */
public class Tlab {
    static final int CHUNK = 32;

    private final AtomicInteger top;
    private int cursor, limit;

    public Tlab(AtomicInteger top) {
        this.top = top;
    }

    /** The address of a new object of at most CHUNK bytes. */
    public int allocate(int size) {
        return top.getAndAdd(size);
    }
}
