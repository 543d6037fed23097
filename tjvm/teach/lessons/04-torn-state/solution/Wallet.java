public class Wallet {
    private int checking = 100;
    private int savings = 0;

    public synchronized void save(int amount) {
        checking -= amount;
        savings += amount;
    }

    public synchronized int total() {
        return checking + savings;
    }

    public synchronized int saved() {
        return savings;
    }
}
