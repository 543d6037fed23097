// Printing does not make up for a missing lock.
// verdict: data-race exception
// release: 21
public class RaceBetweenPrints {
    static int n;

    public static void main(String[] args) throws Exception {
        Runnable r = () -> {
            System.out.println("a");
            n++;
            System.out.println("b");
        };
        Thread t = new Thread(r);
        t.start();
        r.run();
        t.join();
    }
}
