// Three workers square numbers from a queue, and main adds up the results.
//   tjvm run examples/Pipeline.java
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

public class Pipeline {
    static final BlockingQueue<Integer> numbers = new ArrayBlockingQueue<>(6);
    static final BlockingQueue<Integer> squares = new ArrayBlockingQueue<>(2);

    static void work() {
        try {
            for (Integer n; (n = numbers.poll()) != null; ) {
                System.out.println(Thread.currentThread().getName() + " squares " + n);
                squares.put(n * n);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    public static void main(String[] args) throws InterruptedException {
        for (int n = 1; n <= 6; n++) numbers.put(n);
        for (int i = 1; i <= 3; i++) new Thread(Pipeline::work, "worker-" + i).start();

        int sum = 0;
        for (int i = 0; i < 6; i++) sum += squares.take();
        System.out.println("sum of squares: " + sum);
    }
}
