public class Router {
    private volatile int[] ports;

    /** Replaces the whole table. A table is never changed later. */
    public void configure(int http, int https) {
        int[] table = new int[2];
        table[0] = http;
        table[1] = https;
        ports = table;
    }

    /** The current table, or null if there is none yet. */
    public int[] ports() {
        return ports;
    }
}
