// Only the program can end a wait for its own pipe, so one that nobody ends is a deadlock.
// verdict: deadlock
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;

public class PipeNeverClosed {
    public static void main(String[] args) throws Exception {
        Pipe pipe = Pipe.open();
        pipe.sink().write(ByteBuffer.allocate(2));
        while (pipe.source().read(ByteBuffer.allocate(4)) >= 0) {}
    }
}
