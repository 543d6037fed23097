// Stresses bytes: character sets, Base64, digests, checksums, buffers and data streams.
import java.io.*;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.*;
import java.util.zip.CRC32;

public class Codecs {
    static long round() throws Exception {
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        CRC32 crc = new CRC32();
        long checksum = 0;
        for (int message = 0; message < 4000; message++) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(bytes, 256))) {
                for (int i = 0; i < 40; i++) {
                    out.writeLong((long) i * message);
                    out.writeUTF("caf\u00e9 \u20ac" + i);
                }
            }
            String text = Base64.getEncoder().encodeToString(bytes.toByteArray());
            byte[] back = Base64.getDecoder().decode(text);
            DataInputStream in = new DataInputStream(new ByteArrayInputStream(back));
            ByteBuffer buffer = ByteBuffer.allocate(1024);
            while (in.available() > 0) buffer.putLong(in.readLong()).put(in.readUTF().getBytes(StandardCharsets.UTF_8));
            crc.update(buffer.flip());
            checksum = checksum * 31 + new String(buffer.array(), 8, 10, StandardCharsets.UTF_8).hashCode();
            checksum += ByteBuffer.wrap(digest.digest(back)).getLong();
        }
        return checksum + crc.getValue();
    }

    public static void main(String[] args) throws Exception {
        for (int i = 0, n = Integer.parseInt(args[0]); i < n; i++) {
            long start = System.nanoTime();
            long checksum = round();
            System.out.println(checksum + " " + (System.nanoTime() - start));
        }
    }
}
