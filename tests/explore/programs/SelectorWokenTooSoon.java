// The wake-up is used up before the task is there.
// verdict: deadlock
import java.io.*;
import java.nio.channels.Selector;

public class SelectorWokenTooSoon {
    static volatile boolean stop;

    public static void main(String[] args) throws Exception {
        Selector selector = Selector.open();
        Thread loop = new Thread(() -> {
            try {
                while (!stop) selector.select();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        loop.start();
        selector.wakeup();
        stop = true;
        loop.join();
    }
}
