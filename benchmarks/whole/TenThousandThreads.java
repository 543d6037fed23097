// Starts 10,000 threads that each sleep for a second and then update a shared counter.
public class TenThousandThreads {
    static int counter;

    static synchronized void count() {
        counter++;
    }

    public static void main(String[] args) throws Exception {
        Thread[] threads = new Thread[10_000];
        for (int i = 0; i < threads.length; i++) {
            threads[i] = new Thread(() -> {
                try {
                    Thread.sleep(1000);
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
                count();
            });
            threads[i].start();
        }
        for (Thread thread : threads) thread.join();
        System.out.println(counter);
    }
}
