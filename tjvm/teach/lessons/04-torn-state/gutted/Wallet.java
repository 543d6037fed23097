public class Wallet {
    private volatile int checking = 100;
    private volatile int savings = 0;

    public synchronized void save(int amount) {
    }

    public int total() {
        return checking + savings;
    }

    public int saved() {
        return savings;
    }
}
