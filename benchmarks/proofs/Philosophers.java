// Four philosophers eat twice, each taking the fork with the lower number first.
public class Philosophers {
    static final Object[] FORKS = {new Object(), new Object(), new Object(), new Object()};
    static final int[] USES = new int[FORKS.length];

    static void eat(int first, int second) {
        for (int i = 0; i < 2; i++) {
            synchronized (FORKS[first]) {
                synchronized (FORKS[second]) {
                    USES[first]++;
                    USES[second]++;
                }
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Thread[] threads = new Thread[FORKS.length];
        for (int i = 0; i < threads.length; i++) {
            int left = i, right = (i + 1) % FORKS.length;
            (threads[i] = new Thread(() -> eat(Math.min(left, right), Math.max(left, right)))).start();
        }
        for (Thread thread : threads) thread.join();
        for (int uses : USES) assert uses == 4;
    }
}
