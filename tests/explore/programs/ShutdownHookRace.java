// Shutdown hooks run while daemons still do.
// verdict: exception
// release: 21
public class ShutdownHookRace {
    static volatile boolean done;

    public static void main(String[] args) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> { assert done; }));
        Thread t = new Thread(() -> done = true);
        t.setDaemon(true);
        t.start();
    }
}
