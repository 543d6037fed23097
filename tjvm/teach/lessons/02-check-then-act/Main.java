/** Two customers want the last ticket. */
public class Main {
    static boolean aliceGotIt, bobGotIt;

    public static void main(String[] args) throws Exception {
        BoxOffice office = new BoxOffice(1);

        Thread alice = new Thread(
                () -> aliceGotIt = office.sell(), "alice");
        Thread bob = new Thread(() -> bobGotIt = office.sell(), "bob");
        alice.start();
        bob.start();
        alice.join();
        bob.join();

        assert !(aliceGotIt && bobGotIt) : "one ticket, sold twice";
        assert aliceGotIt || bobGotIt : "the ticket was not sold";
        assert office.left() == 0 : "the count is wrong";
    }
}
