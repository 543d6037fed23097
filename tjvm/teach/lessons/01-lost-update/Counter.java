public class Counter {
    private int count;

    public void increment() {
        int seen = count;
        count = seen + 1;
    }

    public int value() {
        return count;
    }
}
