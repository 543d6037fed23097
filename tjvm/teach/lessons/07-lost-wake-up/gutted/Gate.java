public class Gate {
    private volatile boolean open;

    /** Returns once the gate is open. */
    public void pass() throws InterruptedException {
    }

    public synchronized void open() {
        open = true;
        notifyAll();
    }
}
