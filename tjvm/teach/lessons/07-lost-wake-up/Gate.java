public class Gate {
    private volatile boolean open;

    /** Returns once the gate is open. */
    public void pass() throws InterruptedException {
        while (!open) {
            synchronized (this) {
                wait();
            }
        }
    }

    public synchronized void open() {
        open = true;
        notifyAll();
    }
}
