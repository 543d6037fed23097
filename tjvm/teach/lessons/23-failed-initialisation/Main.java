/** A health check runs while the application is starting. */
public class Main {
    static void probe() {
        try {
            Database.url();
        } catch (RuntimeException | LinkageError notReadyYet) {
            // Never mind: there will be another check.
        }
    }

    static void startUp() {
        Environment.url = Environment.CHOSEN;
        assert Database.url() == Environment.CHOSEN : "wrong database";
    }

    public static void main(String[] args) throws Exception {
        Thread monitor = new Thread(Main::probe, "monitor");
        Thread starter = new Thread(Main::startUp, "starter");
        monitor.start();
        starter.start();
        monitor.join();
        starter.join();
    }
}

class Environment {
    static final String CHOSEN = new String("db://orders");
    static volatile String url;

    static String require() {
        String found = url;
        if (found == null) {
            throw new IllegalStateException("no URL is set yet");
        }
        return found;
    }
}
