/** Two players finish at the same time. */
public class Main {
    public static void main(String[] args) throws Exception {
        HighScore board = new HighScore();

        Thread alice = new Thread(() -> board.submit(70), "alice");
        Thread bob = new Thread(() -> board.submit(90), "bob");
        alice.start();
        bob.start();
        alice.join();
        bob.join();

        assert board.best() == 90 : "the best score was dropped";
        board.submit(80);
        assert board.best() == 90 : "a lower score replaced it";
        board.submit(95);
        assert board.best() == 95 : "a new record was ignored";
    }
}
