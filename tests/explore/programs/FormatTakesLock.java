// printf calls toString while it holds the stream's lock.
// verdict: deadlock
// release: 21
public class FormatTakesLock {
    public synchronized String toString() {
        return "x";
    }

    synchronized void log() {
        System.out.println("y");
    }

    public static void main(String[] args) throws Exception {
        FormatTakesLock p = new FormatTakesLock();
        Thread t = new Thread(p::log);
        t.start();
        System.out.printf("%s%n", p);
        t.join();
    }
}
