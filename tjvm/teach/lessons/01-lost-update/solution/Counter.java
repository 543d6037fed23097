public class Counter {
    private int count;

    public synchronized void increment() {
        int seen = count;
        count = seen + 1;
    }

    public synchronized int value() {
        return count;
    }
}
