import java.util.concurrent.atomic.AtomicInteger;

/** Two threads ask for settings that are built on first use. */
public class Main {
    static Settings hers, his;

    static Settings use(Lazy lazy) {
        Settings settings = lazy.get();
        assert settings.timeout == 30 : "the settings are half built";
        return settings;
    }

    public static void main(String[] args) throws Exception {
        Lazy lazy = new Lazy();
        assert Settings.built.get() == 0 : "built too early";

        Thread alice = new Thread(() -> hers = use(lazy), "alice");
        Thread bob = new Thread(() -> his = use(lazy), "bob");
        alice.start();
        bob.start();
        alice.join();
        bob.join();

        assert hers == his && Settings.built.get() == 1
                : "built more than once";
    }
}

class Settings {
    static final AtomicInteger built = new AtomicInteger();

    int timeout;

    Settings() {
        built.incrementAndGet();
        timeout = 30;
    }
}
