// Each of the library's synchronisers orders the accesses around it.
// verdict: ok
// release: 21
import java.util.*;
import java.util.concurrent.*;

public class Synchronizers {
    static int[] part = new int[2];
    static int sum, guarded;

    public static void main(String[] args) throws Exception {
        CyclicBarrier b = new CyclicBarrier(2, () -> sum = part[0] + part[1]);
        Phaser ph = new Phaser(2);
        Exchanger<int[]> ex = new Exchanger<>();
        Semaphore s = new Semaphore(1);
        SynchronousQueue<StringBuilder> q = new SynchronousQueue<>();
        LinkedTransferQueue<int[]> tq = new LinkedTransferQueue<>();
        Thread t = new Thread(() -> {
            try {
                part[1] = 2;
                b.await();
                assert sum == 3;
                ph.arriveAndAwaitAdvance();
                assert part[0] == 5;
                int[] o = ex.exchange(new int[] {7});
                o[0]++;
                s.acquire();
                guarded++;
                s.release();
                q.take().append("b");
                tq.transfer(o);
            } catch (Exception e) {
                throw new RuntimeException(e);
            }
        });
        t.start();
        part[0] = 1;
        b.await();
        part[0] = 5;
        ph.arriveAndAwaitAdvance();
        assert ex.exchange(new int[] {1})[0] == 7;
        s.acquire();
        guarded++;
        s.release();
        q.put(new StringBuilder("a"));
        assert tq.take()[0] == 2;
        t.join();
    }
}
