// release: 21
import java.net.*;
import java.nio.*;
import java.nio.channels.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import jdk.net.ExtendedSocketOptions;

/** TCP, UDP and Unix-domain sockets, all between threads of this program. */
public class Sockets {
    static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    static final InetSocketAddress ANY_PORT = new InetSocketAddress(LOOPBACK, 0);

    public static void main(String[] args) throws Exception {
        show("localhost", () -> InetAddress.getByName("localhost").isLoopbackAddress());
        var lo = NetworkInterface.getByInetAddress(LOOPBACK);
        show("interface", () -> lo + " " + lo.isUp() + lo.isLoopback() + lo.getHardwareAddress() + lo.getInterfaceAddresses());
        show("by index", () -> NetworkInterface.getByIndex(lo.getIndex()).equals(lo) && lo.getMTU() > 0);
        streams();
        datagrams();
        unixDomain();
    }

    static void streams() throws Exception {
        try (var server = new ServerSocket(0, 5, LOOPBACK); var pool = Executors.newVirtualThreadPerTaskExecutor()) {
            int port = server.getLocalPort();
            show("in use", () -> new ServerSocket(port, 5, LOOPBACK));
            server.setSoTimeout(20);
            show("nobody comes", server::accept);
            var client = new Socket(LOOPBACK, port);
            var served = server.accept();
            show("peer", () -> served.getRemoteSocketAddress().equals(client.getLocalSocketAddress()));
            client.setTcpNoDelay(true);
            client.setSendBufferSize(20_000);
            client.setOption(ExtendedSocketOptions.TCP_KEEPIDLE, 77);
            show("options", () -> List.of(client.getTcpNoDelay(), client.getSendBufferSize(), client.getSoLinger(),
                    client.getOption(ExtendedSocketOptions.TCP_KEEPIDLE)));
            Future<Integer> received = pool.submit(() -> served.getInputStream().readAllBytes().length);
            client.getOutputStream().write(new byte[3_000_000]);
            client.shutdownOutput();
            show("more than the buffers hold", received::get);
            client.setSoTimeout(20);
            show("silence", () -> client.getInputStream().read());
            served.setSoLinger(true, 0);
            served.close();
            client.setSoTimeout(0);
            show("reset", () -> client.getInputStream().read());
            attempt("write after reset", () -> client.getOutputStream().write(1));
        }
        try (var silent = new Socket()) {
            silent.bind(ANY_PORT);
            show("refused", () -> new Socket(LOOPBACK, silent.getLocalPort()));
            show("refused channel", () -> SocketChannel.open(silent.getLocalSocketAddress()));
        }
    }

    static void datagrams() throws Exception {
        try (var one = new DatagramSocket(ANY_PORT); var two = DatagramChannel.open().bind(ANY_PORT)) {
            var packet = new DatagramPacket(new byte[3], 3);
            two.send(ByteBuffer.wrap("hello".getBytes()), one.getLocalSocketAddress());
            one.receive(packet);
            show("datagram", () -> new String(packet.getData()) + " " + packet.getSocketAddress().equals(two.getLocalAddress()));
            two.connect(one.getLocalSocketAddress());
            one.send(packet);
            show("connected", () -> two.read(ByteBuffer.allocate(9)));
            show("disconnected", () -> two.disconnect().isConnected());
            two.configureBlocking(false);
            show("nothing yet", () -> two.receive(ByteBuffer.allocate(9)));
            one.setSoTimeout(20);
            attempt("timeout", () -> one.receive(packet));
        }
    }

    static void unixDomain() throws Exception {
        var address = UnixDomainSocketAddress.of("a socket é");
        show("no listener", () -> SocketChannel.open(address));
        try (var server = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(address);
                var client = SocketChannel.open(address); var served = server.accept()) {
            show("taken", () -> ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(address));
            client.write(new ByteBuffer[] {ByteBuffer.allocate(2), ByteBuffer.allocate(3)});
            show("unix", () -> served.read(ByteBuffer.allocate(9)) + " " + served.getLocalAddress() + " " + served.getRemoteAddress());
            show("user", () -> served.getOption(ExtendedSocketOptions.SO_PEERCRED).user().equals(Files.getOwner(address.getPath())));
        }
        Files.delete(address.getPath());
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
