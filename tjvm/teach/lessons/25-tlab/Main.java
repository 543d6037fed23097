import java.util.concurrent.atomic.AtomicInteger;

/** Two threads allocate two 16-byte objects each. */
public class Main {
    static final AtomicInteger top = new AtomicInteger();
    static int hers, his;

    static int allocateTwo() {
        Tlab tlab = new Tlab(top);
        int first = tlab.allocate(16);
        assert top.get() >= first + 32 : "claim a whole chunk";
        int second = tlab.allocate(16);
        assert second == first + 16 : "use the chunk up";
        return first;
    }

    public static void main(String[] args) throws Exception {
        Thread alice = new Thread(() -> hers = allocateTwo(), "alice");
        Thread bob = new Thread(() -> his = allocateTwo(), "bob");
        alice.start();
        bob.start();
        alice.join();
        bob.join();

        assert Math.abs(hers - his) >= 32 : "the objects overlap";
        assert top.get() == 64 : "two chunks must be claimed";
    }
}
