public class Lazy {
    private Settings settings;

    public Settings get() {
        if (settings == null) {
            synchronized (this) {
                if (settings == null) {
                    settings = new Settings();
                }
            }
        }
        return settings;
    }
}
