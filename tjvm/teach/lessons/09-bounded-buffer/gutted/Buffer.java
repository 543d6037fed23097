public class Buffer {
    private int item;
    private boolean full;

    public synchronized void put(int value)
            throws InterruptedException {
        item = value;
        full = true;
        notify();
    }

    public synchronized int take() throws InterruptedException {
        full = false;
        notify();
        return 3;
    }
}
