/** Two cashiers print a receipt, each at a till of their own. */
public class Main {
    static int first, second;

    public static void main(String[] args) throws Exception {
        Till left = new Till();
        Till right = new Till();

        Thread alice = new Thread(
                () -> first = left.nextReceipt(), "alice");
        Thread bob = new Thread(
                () -> second = right.nextReceipt(), "bob");
        alice.start();
        bob.start();
        alice.join();
        bob.join();

        assert first != second : "two receipts have one number";
        assert first + second == 1 + 2 : "a number was skipped";
        assert new Till().nextReceipt() == 3 : "numbers must run on";
    }
}
