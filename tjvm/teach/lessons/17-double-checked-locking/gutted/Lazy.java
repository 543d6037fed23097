public class Lazy {
    private final Settings settings = new Settings();

    public Settings get() {
        return settings;
    }
}
