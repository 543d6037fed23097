// A ByteBuffer's position is not thread-safe.
// verdict: data-race exception
// release: 21
import java.nio.*;
import java.util.*;

public class SharedByteBuffer {
    public static void main(String[] args) throws Exception {
        ByteBuffer b = ByteBuffer.allocate(8);
        Thread t = new Thread(() -> b.putInt(1));
        t.start();
        b.putInt(2);
        t.join();
        assert b.position() == 8;
    }
}
