// The cost of short-lived garbage beside a live heap, and beside one ten times as large.
// Usage: tjvm run scripts/LiveHeap.java [MEGABYTES]
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;

public class LiveHeap {
    static final int NODE_BYTES = 24, DEPTH = 14, GARBAGE = 20_000_000;
    static final Node[] RECENT = new Node[64];

    record Node(Node left, Node right, int value) {}

    static Node tree(int depth) {
        return depth == 0 ? new Node(null, null, 0) : new Node(tree(depth - 1), tree(depth - 1), depth);
    }

    /** Stores into an old array keep the garbage from being optimised away, and use the card table. */
    static void churn() {
        for (int i = 0; i < GARBAGE; i++) RECENT[i & 63] = new Node(null, null, i);
    }

    /** The mean of ten rounds, collections included, in nanoseconds of this thread's CPU time. */
    static double cost() {
        churn();
        long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        for (int round = 0; round < 10; round++) churn();
        return (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start) / (10.0 * GARBAGE);
    }

    public static void main(String[] args) {
        long megabytes = args.length > 0 ? Long.parseLong(args[0]) : 32;
        List<Node> live = new ArrayList<>();
        double[] costs = new double[2];
        for (int step = 0; step < 2; step++, megabytes *= 10) {
            while ((long) live.size() * NODE_BYTES << DEPTH + 1 < megabytes << 20) live.add(tree(DEPTH));
            costs[step] = cost();
            System.out.printf("%5d MB live: %.2f ns for each object%n", megabytes, costs[step]);
        }
        System.out.printf("ratio %.2f, with %d trees live%n", costs[1] / costs[0], live.size());
    }
}
