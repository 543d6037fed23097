public class Account {
    private final int id; // no two accounts have the same
    private int balance;

    public Account(int id, int balance) {
        this.id = id;
        this.balance = balance;
    }

    public void pay(Account payee, int amount) {
        synchronized (this) {
            balance -= amount;
        }
    }

    public synchronized int balance() {
        return balance;
    }
}
