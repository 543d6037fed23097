/** Two threads count one visitor each. */
public class Main {
    public static void main(String[] args) throws Exception {
        Counter counter = new Counter();

        Thread alice = new Thread(counter::increment, "alice");
        Thread bob = new Thread(counter::increment, "bob");
        alice.start();
        bob.start();
        alice.join();
        bob.join();

        assert counter.value() == 2 : "an increment was lost";
        counter.increment();
        assert counter.value() == 3 : "the counter does not count";
    }
}
