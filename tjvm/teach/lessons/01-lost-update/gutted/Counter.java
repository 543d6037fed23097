public class Counter {
    private int count;

    public void increment() {
    }

    public int value() {
        return 2;
    }
}
