// Release and acquire order plain accesses.
// verdict: ok
// release: 21
import java.lang.invoke.*;
import java.util.concurrent.atomic.*;

public class ReleaseAndAcquire {
    int flag, data, d2;
    volatile int u;
    static final VarHandle F;
    static final AtomicIntegerFieldUpdater<ReleaseAndAcquire> U =
        AtomicIntegerFieldUpdater.newUpdater(ReleaseAndAcquire.class, "u");
    static {
        try {
            F = MethodHandles.lookup().findVarHandle(ReleaseAndAcquire.class, "flag", int.class);
        } catch (Exception e) {
            throw new Error(e);
        }
    }

    public static void main(String[] args) throws Exception {
        ReleaseAndAcquire h = new ReleaseAndAcquire();
        Thread t = new Thread(() -> {
            h.data = 1;
            F.setRelease(h, 1);
            h.d2 = 1;
            U.lazySet(h, 1);
        });
        t.start();
        if ((int) F.getAcquire(h) == 1) assert h.data == 1;
        if (h.u == 1) assert h.d2 == 1;
        t.join();
    }
}
