import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;

/** Four clerks hand orders to each other through one queue, for longer than anyone would step. */
public class LongRun {
    record Order(int number, String item) {}

    static final ArrayDeque<Order> queue = new ArrayDeque<>();
    static final Map<String, Integer> sold = new HashMap<>();

    static void work() {
        for (int number = 0; number < 1_000_000; number++) {
            Order order = new Order(number, "item " + number % 50);
            synchronized (queue) {
                queue.add(order);
            }
            synchronized (queue) {
                sold.merge(queue.remove().item(), 1, Integer::sum);
            }
            if (number % 16 == 0) {
                Thread.yield();
            }
        }
    }

    public static void main(String[] args) {
        for (int clerk = 1; clerk <= 4; clerk++) {
            new Thread(LongRun::work, "clerk-" + clerk).start();
        }
    }
}
