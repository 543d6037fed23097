// Three threads add to a counter under a monitor.
public class Counter {
    static final Object LOCK = new Object();
    static int count;

    static void add() {
        for (int i = 0; i < 5; i++) {
            synchronized (LOCK) {
                count++;
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Thread[] threads = new Thread[3];
        for (int i = 0; i < threads.length; i++) (threads[i] = new Thread(Counter::add)).start();
        for (Thread thread : threads) thread.join();
        assert count == 15;
    }
}
