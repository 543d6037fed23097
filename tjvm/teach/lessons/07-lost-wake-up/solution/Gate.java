public class Gate {
    private boolean open;

    /** Returns once the gate is open. */
    public synchronized void pass() throws InterruptedException {
        while (!open) {
            wait();
        }
    }

    public synchronized void open() {
        open = true;
        notifyAll();
    }
}
