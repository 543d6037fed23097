// Two deposits into one account. Nearly every run is right, but volatile does not make += atomic.
//   tjvm explore examples/LostUpdate.java
public class LostUpdate {
    static volatile int balance;

    static void deposit() {
        balance += 10;
    }

    public static void main(String[] args) throws InterruptedException {
        Thread alice = new Thread(LostUpdate::deposit, "alice");
        Thread bob = new Thread(LostUpdate::deposit, "bob");
        alice.start();
        bob.start();
        alice.join();
        bob.join();
        System.out.println("balance: " + balance);
        assert balance == 20 : "a deposit was lost";
    }
}
