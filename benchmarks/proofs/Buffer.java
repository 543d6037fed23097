// Two producers and two consumers share a buffer of two slots, through wait and notifyAll.
public class Buffer {
    final int[] items = new int[2];
    int size, head, total;

    synchronized void put(int item) throws InterruptedException {
        while (size == items.length) wait();
        items[(head + size++) % items.length] = item;
        notifyAll();
    }

    synchronized void take() throws InterruptedException {
        while (size == 0) wait();
        total += items[head];
        head = (head + 1) % items.length;
        size--;
        notifyAll();
    }

    void work(boolean produces) {
        try {
            for (int i = 0; i < 2; i++) {
                if (produces) put(1);
                else take();
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Buffer buffer = new Buffer();
        Thread[] threads = new Thread[4];
        for (int i = 0; i < threads.length; i++) {
            boolean produces = i < 2;
            (threads[i] = new Thread(() -> buffer.work(produces))).start();
        }
        for (Thread thread : threads) thread.join();
        assert buffer.total == 4;
    }
}
