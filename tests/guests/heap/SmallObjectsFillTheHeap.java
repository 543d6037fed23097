// A heap filled with small objects, by several threads, gives each of them an error that it can catch.
// flags: -Xmx16m
public class SmallObjectsFillTheHeap {
    record Link(Link next, long a, long b) {}

    static boolean fill() {
        try {
            for (Link head = null; ; ) head = new Link(head, 1, 2);
        } catch (OutOfMemoryError e) {
            return true;
        }
    }

    public static void main(String[] args) throws Exception {
        for (int round = 0; round < 3; round++) System.out.println(fill());
        boolean[] caught = new boolean[3];
        Thread[] threads = new Thread[caught.length];
        for (int t = 0; t < threads.length; t++) {
            int id = t;
            threads[t] = new Thread(() -> caught[id] = fill());
        }
        for (Thread thread : threads) thread.start();
        for (Thread thread : threads) thread.join();
        System.out.println(java.util.Arrays.toString(caught));
    }
}
