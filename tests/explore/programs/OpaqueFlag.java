// An opaque flag is no race itself, but orders nothing.
// verdict: data-race
// release: 21
import java.util.concurrent.atomic.*;

public class OpaqueFlag {
    static int data;

    public static void main(String[] args) throws Exception {
        AtomicInteger f = new AtomicInteger();
        Thread t = new Thread(() -> {
            data = 1;
            f.setOpaque(1);
        });
        t.start();
        if (f.getOpaque() == 1) System.out.println(data);
        t.join();
    }
}
