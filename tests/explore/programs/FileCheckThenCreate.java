// Threads can race in the file system.
// verdict: exception
// release: 21
import java.io.*;

public class FileCheckThenCreate {
    static void make() {
        try {
            File f = new File("lock.tmp");
            if (!f.exists()) assert f.createNewFile();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static void main(String[] args) throws Exception {
        Thread t = new Thread(FileCheckThenCreate::make);
        t.start();
        make();
        t.join();
    }
}
