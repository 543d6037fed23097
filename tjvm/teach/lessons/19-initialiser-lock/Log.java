public class Log {
    private static int lines;

    public static synchronized void write(String text) {
        lines++;
    }

    public static synchronized void writeLimit() {
        write(Config.limit > 5 ? "high limit" : "low limit");
    }

    public static synchronized int lines() {
        return lines;
    }
}

class Config {
    static int limit = 10;

    static {
        Log.write("configuration loaded");
    }
}
