/** Two transfers in opposite directions. Both lock the accounts in one order, so no schedule fails. */
public class Transfer {
    static class Account {
        final int id;
        int balance = 100;

        Account(int id) { this.id = id; }
    }

    static void transfer(Account from, Account to, int amount) {
        synchronized (from.id < to.id ? from : to) {
            synchronized (from.id < to.id ? to : from) {
                from.balance -= amount;
                to.balance += amount;
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Account first = new Account(1), second = new Account(2);
        Thread refund = new Thread(() -> transfer(second, first, 10), "refund");
        refund.start();
        transfer(first, second, 30);
        refund.join();
        assert first.balance == 80 && second.balance == 120;
    }
}
