import java.util.concurrent.atomic.AtomicInteger;

/** Two threads need a dictionary that is slow to load. */
public class Main {
    static Dictionary hers, his;

    public static void main(String[] args) throws Exception {
        Spelling.language();
        assert Dictionary.loads.get() == 0 : "loaded too early";

        Thread alice = new Thread(
                () -> hers = Spelling.dictionary(), "alice");
        Thread bob = new Thread(
                () -> his = Spelling.dictionary(), "bob");
        alice.start();
        bob.start();
        alice.join();
        bob.join();

        assert Dictionary.loads.get() == 1 : "it must be loaded once";
        assert hers != null && hers == his : "it must be shared";
    }
}

class Dictionary {
    static final AtomicInteger loads = new AtomicInteger();

    Dictionary() {
        loads.incrementAndGet();
    }
}
