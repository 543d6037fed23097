// The value that the main thread spins for has come and gone.
// verdict: livelock
// release: 21
public class MissedValue {
    static volatile int turn;

    public static void main(String[] args) throws Exception {
        Thread t = new Thread(() -> {
            turn = 1;
            turn = 2;
        });
        t.start();
        while (turn != 1) {
            Thread.onSpinWait();
        }
    }
}
