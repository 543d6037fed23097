/** One thread reads the configuration while another logs it. */
public class Main {
    static int seen;

    public static void main(String[] args) throws Exception {
        Thread alice = new Thread(() -> seen = Config.limit, "alice");
        Thread bob = new Thread(() -> Log.writeLimit(), "bob");
        alice.start();
        bob.start();
        alice.join();
        bob.join();

        assert seen == 10 : "the limit is wrong";
        assert Log.lines() == 2 : "both lines must be logged";
    }
}
