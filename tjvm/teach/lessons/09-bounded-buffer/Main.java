/** One producer hands an item to each of two consumers. */
public class Main {
    static final Buffer buffer = new Buffer();
    static final int[] taken = new int[2];

    static void produce() {
        try {
            buffer.put(3);
            buffer.put(4);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    static void consume(int index) {
        try {
            taken[index] = buffer.take();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    public static void main(String[] args) throws Exception {
        Thread alice = new Thread(() -> consume(0), "alice");
        Thread bob = new Thread(() -> consume(1), "bob");
        Thread producer = new Thread(Main::produce, "producer");
        alice.start();
        bob.start();
        producer.start();
        alice.join();
        bob.join();
        producer.join();

        assert Math.min(taken[0], taken[1]) == 3
                && Math.max(taken[0], taken[1]) == 4
                : "each item must be taken exactly once";
    }
}
