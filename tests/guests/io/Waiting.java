import static java.nio.file.StandardWatchEventKinds.*;

import java.net.*;
import java.nio.*;
import java.nio.channels.*;
import java.nio.file.*;
import java.util.*;
import java.util.function.Consumer;

/** A thread that waits for the system stops no other, and closing or interrupting wakes it. */
public class Waiting {
    static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    public static void main(String[] args) throws Exception {
        Pipe first = Pipe.open(), second = Pipe.open(), third = Pipe.open();
        blocked("pipe", () -> first.source().read(ByteBuffer.allocate(9)), thread -> attempt("write", () -> first.sink().write(ByteBuffer.allocate(2))));
        blocked("interrupted", () -> first.source().read(ByteBuffer.allocate(9)), Thread::interrupt);
        show("broken", () -> first.sink().write(ByteBuffer.allocate(1)));
        blocked("closed", () -> second.source().read(ByteBuffer.allocate(9)), thread -> attempt("close", second.source()::close));
        var server = new ServerSocket(0, 5, ANY_PORT.getAddress());
        blocked("accept", server::accept, thread -> attempt("close", server::close));
        var datagrams = DatagramChannel.open().bind(ANY_PORT);
        blocked("receive", () -> datagrams.receive(ByteBuffer.allocate(1)), Thread::interrupt);

        try (var selector = Selector.open()) {
            third.source().configureBlocking(false).register(selector, SelectionKey.OP_READ);
            show("select", () -> selector.selectNow() + " " + selector.select(20));
            blocked("woken", selector::select, thread -> selector.wakeup());
            blocked("interrupted", selector::select, Thread::interrupt);
            blocked("ready", selector::select, thread -> attempt("close", third.sink()::close));
        }
        try (var listener = AsynchronousServerSocketChannel.open().bind(ANY_PORT); var client = AsynchronousSocketChannel.open()) {
            var accepted = listener.accept();
            client.connect(listener.getLocalAddress()).get();
            var reading = accepted.get().read(ByteBuffer.allocate(9));
            client.write(ByteBuffer.allocate(4)).get();
            show("asynchronous", reading::get);
        }
        try (var watcher = FileSystems.getDefault().newWatchService()) {
            Path folder = Files.createDirectory(Path.of("watched"));
            folder.register(watcher, ENTRY_CREATE);
            Files.createFile(folder.resolve("新"));
            show("watch", () -> watcher.take().pollEvents().get(0).context());
            show("watch nothing", () -> Path.of("none").register(watcher, ENTRY_CREATE));
        }
    }

    /** The outcome is the same if `release` comes before the step has begun to wait. */
    static void blocked(String what, Step step, Consumer<Thread> release) throws Exception {
        var task = new java.util.concurrent.FutureTask<>(step::run);
        var thread = new Thread(task);
        thread.start();
        Thread.sleep(30);
        release.accept(thread);
        thread.join();
        show(what, () -> {
            try {
                return task.get();
            } catch (java.util.concurrent.ExecutionException e) {
                return e.getCause() instanceof ClosedChannelException ? "closed" : e.getCause().getClass();
            }
        });
    }

    interface Step { Object run() throws Exception; }
    interface Action { void run() throws Exception; }

    static void show(String what, Step step) {
        Object result;
        try {
            result = step.run();
        } catch (Exception e) {
            result = e;
        }
        System.out.println(what + ": " + (result instanceof Object[] all ? Arrays.toString(all) : result));
    }

    static void attempt(String what, Action action) {
        show(what, () -> { action.run(); return "done"; });
    }
}
