import java.io.*;
import java.util.*;

/** java.io on files, with the failures and their messages. */
public class FileStreams {
    public static void main(String[] args) throws Exception {
        File folder = new File("a folder/文件 é😀"), file = new File(folder, "data.bin");
        show("mkdirs", () -> folder.mkdirs() + " " + folder.mkdir());
        show("missing", () -> new FileInputStream(file));
        show("folder as input", () -> new FileInputStream(folder));
        show("folder as output", () -> new FileOutputStream(folder));
        show("no parent", () -> new File("none/x").createNewFile());
        show("long name", () -> new FileOutputStream("n".repeat(300)) == null);
        show("create", () -> file.createNewFile() + " " + file.createNewFile());
        show("below a file", () -> new FileInputStream(new File(file, "x")));
        try (var out = new FileOutputStream(file)) {
            out.write(200);
            out.write("0123456789".getBytes(), 2, 6);
            attempt("range", () -> out.write(new byte[2], 1, 2));
            attempt("null", () -> out.write(null, 0, 1));
            out.getFD().sync();
        }
        try (var out = new FileOutputStream(file, true)) {
            out.write('!');
            show("append position", () -> out.getChannel().position());
        }
        var in = new FileInputStream(file);
        show("read", () -> in.available() + " " + in.read() + " " + in.skip(2) + " " + new String(in.readAllBytes()));
        show("at end", () -> in.read() + " " + in.read(new byte[0]) + " " + in.skip(5) + " " + in.available());
        show("skip before start", () -> in.skip(-100));
        in.close();
        show("closed", in::read);
        try (var random = new RandomAccessFile(file, "rw")) {
            random.seek(20);
            random.writeLong(-2);
            random.seek(10);
            show("hole", () -> random.readInt() + " " + random.length());
            random.setLength(4);
            show("shortened", random::getFilePointer);
            random.setLength(12);
            show("lengthened", random::readLong);
        }
        try (var random = new RandomAccessFile(file, "r")) {
            attempt("read only", () -> random.write(1));
            attempt("read only length", () -> random.setLength(0));
        }
        show("time", () -> file.setLastModified(1_234_567_890_123L) + " " + file.lastModified());
        show("execute", () -> file.canExecute() + " " + file.setExecutable(true) + " " + file.canExecute());
        show("kinds", () -> file.isFile() + " " + folder.isDirectory() + " " + new File("none").exists());
        show("space", () -> folder.getTotalSpace() > 0 && new File("none").getFreeSpace() == 0);
        String here = new File("").getCanonicalPath();
        show("canonical", () -> new File(folder, "../none/./x/../y").getCanonicalPath().substring(here.length()));
        File moved = new File(folder, "moved");
        show("rename", () -> file.renameTo(moved) + " " + file.renameTo(moved));
        show("list", folder::list);
        show("list a file", moved::list);
        show("delete", () -> folder.delete() + " " + moved.delete() + " " + folder.delete() + " " + folder.delete());
        show("null device", () -> new FileInputStream("/dev/null").read());
        show("zero device", () -> Arrays.toString(new FileInputStream("/dev/zero").readNBytes(3)));
        try (var out = new FileOutputStream("/dev/stdout")) {
            out.write("by name\n".getBytes());
        }
        show("still open", System.out::checkError);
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
