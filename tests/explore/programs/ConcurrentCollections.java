// Each concurrent collection publishes what is put into it.
// verdict: ok
// release: 21
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

public class ConcurrentCollections {
    static class B {
        int v;
    }

    public static void main(String[] args) throws Exception {
        var sl = new ConcurrentSkipListMap<Integer, B>();
        var cq = new ConcurrentLinkedQueue<B>();
        var dq = new ConcurrentLinkedDeque<B>();
        var cw = new CopyOnWriteArrayList<B>();
        var sm = Collections.synchronizedMap(new HashMap<Integer, B>());
        var v = new Vector<B>();
        var ad = new LongAdder();
        var sb = new StringBuffer();
        var pq = new PriorityBlockingQueue<Integer>();
        var ht = new Hashtable<Integer, B>();
        Runnable r = () -> {
            B b = new B();
            b.v = 1;
            sl.put(1, b);
            b = new B();
            b.v = 1;
            cq.add(b);
            b = new B();
            b.v = 1;
            dq.add(b);
            b = new B();
            b.v = 1;
            cw.add(b);
            b = new B();
            b.v = 1;
            sm.put(1, b);
            v.add(b);
            ht.put(1, b);
            ad.increment();
            sb.append("x");
            pq.add(1);
            assert sl.firstEntry().getValue().v == 1;
            assert cq.poll().v == 1;
            assert dq.pollLast().v == 1;
            for (B e : cw) assert e.v == 1;
            assert sm.get(1).v == 1;
            assert v.get(0).v == 1;
            assert ht.get(1).v == 1;
            sb.toString();
            pq.poll();
        };
        Thread t = new Thread(r);
        t.start();
        r.run();
        t.join();
        assert ad.sum() == 2;
    }
}
