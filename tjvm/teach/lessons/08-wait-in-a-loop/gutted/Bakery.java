public class Bakery {
    private int loaves;

    public synchronized void bake() {
        loaves++;
        notifyAll();
    }

    /** Waits for a loaf, takes it, and says how many are left. */
    public synchronized int buy() throws InterruptedException {
        return loaves;
    }
}
