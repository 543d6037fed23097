import static java.nio.file.StandardOpenOption.*;

import java.io.*;
import java.nio.*;
import java.nio.channels.*;
import java.nio.channels.FileChannel.MapMode;
import java.nio.file.*;
import java.util.*;
import java.util.zip.*;

/** File channels, mappings and locks, then zlib and zip files on top of them. */
public class FileChannels {
    public static void main(String[] args) throws Exception {
        Path path = Path.of("data"), other = Path.of("other");
        try (var channel = FileChannel.open(path, CREATE, READ, WRITE); var second = FileChannel.open(other, CREATE, READ, WRITE)) {
            show("gather", () -> channel.write(new ByteBuffer[] {bytes("abc"), bytes(""), bytes("defg")}));
            ByteBuffer[] parts = {ByteBuffer.allocate(2), ByteBuffer.allocateDirect(9)};
            show("scatter", () -> channel.position(1).read(parts) + " " + parts[1].position() + " " + channel.read(parts));
            show("positioned", () -> channel.write(bytes("Z"), 9) + " " + channel.position() + " " + channel.size());
            MappedByteBuffer shared = channel.map(MapMode.READ_WRITE, 5000, 100_000);
            MappedByteBuffer mine = channel.map(MapMode.PRIVATE, 0, 10);
            shared.put(7, (byte) 42);
            mine.put(0, (byte) '#');
            shared.force().load();
            channel.write(bytes("+"), 5008);
            show("mapped", () -> Files.readAllBytes(path)[5007] + " " + shared.get(8) + " " + Files.readAllBytes(path)[0]);
            show("transfer", () -> channel.transferTo(2, 70_000, second) + " " + second.transferFrom(channel.position(0), 0, 3));
            show("transferred", () -> new String(Files.readAllBytes(other), 0, 5));
            try (FileLock lock = channel.lock(0, 10, false)) {
                show("overlap", () -> channel.tryLock(5, 10, true));
                show("apart", () -> channel.tryLock(10, 10, true).isShared());
            }
            show("truncate", () -> second.truncate(2).position());
            Thread.currentThread().interrupt();
            show("interrupted", () -> second.read(ByteBuffer.allocate(1)));
            show("and closed", () -> Thread.interrupted() + " " + second.isOpen());
        }
        try (var channel = AsynchronousFileChannel.open(path, READ)) {
            show("asynchronous", () -> channel.read(ByteBuffer.allocate(4), 1).get());
        }
        compress();
        try (var zip = FileSystems.newFileSystem(Path.of("a.zip"), Map.of("create", true))) {
            Files.copy(path, zip.getPath("/数据"));
        }
        try (var zip = new ZipFile("a.zip")) {
            show("zip", () -> Arrays.equals(zip.getInputStream(zip.getEntry("数据")).readAllBytes(), Files.readAllBytes(path)));
        }
        show("not a zip", () -> new ZipFile("data"));
    }

    static void compress() throws Exception {
        byte[] text = "the quick brown fox ".repeat(500).getBytes(), dictionary = "quick brown".getBytes();
        ByteBuffer packed = ByteBuffer.allocateDirect(20_000), unpacked = ByteBuffer.allocateDirect(text.length);
        var deflater = new Deflater(9);
        deflater.setDictionary(dictionary);
        deflater.setInput(text, 0, 5000);
        deflater.deflate(packed, Deflater.SYNC_FLUSH);
        deflater.setLevel(0);
        deflater.setInput(text, 5000, 5000);
        deflater.finish();
        while (!deflater.finished()) deflater.deflate(packed);
        show("deflated", () -> deflater.getAdler() + " " + (packed.position() > 5000));
        var inflater = new Inflater();
        inflater.setInput(packed.put((byte) 1).flip());
        show("dictionary", () -> inflater.inflate(unpacked) + " " + inflater.needsDictionary() + " " + inflater.getAdler());
        attempt("wrong one", () -> inflater.setDictionary(text));
        inflater.setDictionary(dictionary);
        show("inflated", () -> inflater.inflate(unpacked) + " " + inflater.finished() + " " + inflater.getRemaining());
        for (Checksum sum : List.of(new CRC32(), new Adler32(), new CRC32C())) {
            sum.update(unpacked.flip());
            sum.update(text, 3, 7);
            sum.update(-1);
            show("checksum", sum::getValue);
        }
        inflater.reset();
        inflater.setInput(text);
        show("corrupt", () -> inflater.inflate(new byte[9]));
    }

    static ByteBuffer bytes(String text) {
        return ByteBuffer.wrap(text.getBytes());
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
