/** Alice and bob end up with a slot each; main takes the third. */
public class Main {
    static final SlotPool pool = new SlotPool();
    static int hers, his;

    static void takeTwoKeepOne() {
        int first = pool.take();
        his = pool.take();
        pool.giveBack(first);
    }

    public static void main(String[] args) throws Exception {
        Thread alice = new Thread(() -> hers = pool.take(), "alice");
        Thread bob = new Thread(Main::takeTwoKeepOne, "bob");
        alice.start();
        bob.start();
        alice.join();
        bob.join();

        int last = pool.take();
        assert hers >= 0 && his >= 0 && last >= 0 : "a slot is lost";
        assert hers != his && last != hers && last != his
                : "one slot has two owners";
        assert pool.take() == -1 : "there are only three slots";
    }
}
