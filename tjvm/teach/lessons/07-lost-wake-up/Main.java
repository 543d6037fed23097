/** A runner waits at a gate until the starter opens it. */
public class Main {
    static final Gate gate = new Gate();
    static volatile boolean signalled;

    static void run() {
        try {
            gate.pass();
            assert signalled : "the runner passed a closed gate";
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    static void start() {
        signalled = true;
        gate.open();
    }

    public static void main(String[] args) throws Exception {
        Thread runner = new Thread(Main::run, "runner");
        Thread starter = new Thread(Main::start, "starter");
        runner.start();
        starter.start();
        runner.join();
        starter.join();
    }
}
