// Each way in which a wait for a pipe or a selector ends.
// verdict: ok
// release: 21
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.util.concurrent.*;

public class PipesAndSelectors {
    static <T> Future<T> start(Thread.Builder builder, Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        builder.start(task);
        return task;
    }

    static Throwable failure(Future<?> task) throws InterruptedException {
        try {
            throw new AssertionError(task.get());
        } catch (ExecutionException e) {
            return e.getCause();
        }
    }

    public static void main(String[] args) throws Exception {
        Pipe small = Pipe.open();
        Future<Integer> written = start(Thread.ofPlatform(), () -> {
            try (Pipe.SinkChannel sink = small.sink()) {
                return sink.write(ByteBuffer.allocate(200_000));
            }
        });
        ByteBuffer all = ByteBuffer.allocate(300_000);
        while (small.source().read(all) >= 0) {}
        assert written.get() == 200_000 && all.position() == 200_000;

        Pipe signal = Pipe.open();
        int[] result = {0};
        start(Thread.ofPlatform(), () -> signal.sink().write(ByteBuffer.allocate(result[0] = 1)));
        assert signal.source().read(ByteBuffer.allocate(1)) == result[0];

        Pipe closed = Pipe.open();
        Future<Integer> cutOff = start(Thread.ofPlatform(), () -> closed.source().read(ByteBuffer.allocate(1)));
        closed.source().close();
        assert failure(cutOff) instanceof ClosedChannelException;

        Pipe silent = Pipe.open();
        FutureTask<Integer> interrupted = new FutureTask<>(() -> silent.source().read(ByteBuffer.allocate(1)));
        Thread.ofPlatform().start(interrupted).interrupt();
        assert failure(interrupted) instanceof ClosedByInterruptException;

        Pipe polled = Pipe.open();
        Future<Integer> read = start(Thread.ofVirtual(), () -> polled.source().read(ByteBuffer.allocate(1)));
        polled.sink().write(ByteBuffer.allocate(1));
        assert read.get() == 1;

        Pipe selected = Pipe.open();
        Selector selector = Selector.open();
        selected.source().configureBlocking(false).register(selector, SelectionKey.OP_READ);
        long began = System.nanoTime();
        assert selector.select(3_600_000) == 0 && System.nanoTime() - began >= 3600e9;
        start(Thread.ofPlatform(), () -> selected.sink().write(ByteBuffer.allocate(1)));
        assert selector.select(10_000) == 1;
    }
}
