/** Each thread writes one variable and reads the other. With weak memory, both can read 0. */
public class StoreBuffering {
    static int x, y, seenByOther;

    public static void main(String[] args) throws InterruptedException {
        Thread other = new Thread(() -> {
            y = 1;
            seenByOther = x;
        }, "other");
        other.start();
        x = 1;
        int seen = y;
        other.join();
        System.out.println(seen + " " + seenByOther);
    }
}
