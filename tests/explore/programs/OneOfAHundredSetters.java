// The checker must run while one of 99 setters is half-way, and before any has finished.
// verdict: exception
// release: 21
public class OneOfAHundredSetters {
    static volatile int a, b;

    public static void main(String[] args) throws Exception {
        Thread[] t = new Thread[100];
        for (int i = 0; i < 99; i++)
            t[i] = new Thread(() -> {
                a = 1;
                b = -1;
            });
        t[99] = new Thread(() -> {
            if (!((a == 0 && b == 0) || (a == 1 && b == -1))) throw new AssertionError("torn");
        });
        for (Thread u : t) u.start();
        for (Thread u : t) u.join();
    }
}
