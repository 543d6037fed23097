import java.util.concurrent.atomic.AtomicReference;

/** Lends out the slots 0, 1 and 2. */
public class SlotPool {
    /** A node is never pushed twice, so an old top cannot return. */
    private record Node(int slot, Node below) {}

    private final AtomicReference<Node> top = new AtomicReference<>(
            new Node(0, new Node(1, new Node(2, null))));

    /** A free slot, or -1 if there is none. */
    public int take() {
        while (true) {
            Node node = top.get();
            if (node == null) {
                return -1;
            }
            if (top.compareAndSet(node, node.below())) {
                return node.slot();
            }
        }
    }

    public void giveBack(int slot) {
        while (true) {
            Node next = top.get();
            if (top.compareAndSet(next, new Node(slot, next))) {
                return;
            }
        }
    }
}
