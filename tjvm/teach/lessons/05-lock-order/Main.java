/** Two people pay each other at the same time. */
public class Main {
    public static void main(String[] args) throws Exception {
        Account hers = new Account(1, 100);
        Account his = new Account(2, 100);

        Thread alice = new Thread(() -> hers.pay(his, 10), "alice");
        Thread bob = new Thread(() -> his.pay(hers, 25), "bob");
        alice.start();
        bob.start();
        alice.join();
        bob.join();

        assert hers.balance() == 115 : "alice's balance is wrong";
        assert his.balance() == 85 : "bob's balance is wrong";
    }
}
