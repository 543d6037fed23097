// A sleep promises nothing about what another thread has done.
// verdict: exception data-race
// release: 21
public class SleepIsNoSignal {
    static volatile int d;

    public static void main(String[] args) throws Exception {
        new Thread(() -> d = 1).start();
        Thread.sleep(100);
        assert d == 1;
    }
}
