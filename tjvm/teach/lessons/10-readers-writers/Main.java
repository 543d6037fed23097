/** A reader and a writer share a page; then two readers do. */
public class Main {
    static final Library library = new Library();
    static volatile boolean halfWritten;

    static void write() {
        try {
            library.startWrite();
            halfWritten = true;
            halfWritten = false;
            library.endWrite();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    static void read() {
        try {
            library.startRead();
            assert !halfWritten : "read a half-written page";
            library.endRead();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    public static void main(String[] args) throws Exception {
        Thread writer = new Thread(Main::write, "writer");
        Thread reader = new Thread(Main::read, "reader");
        writer.start();
        reader.start();
        writer.join();
        reader.join();

        // A second reader must get in while the first is inside.
        library.startRead();
        Thread second = new Thread(Main::read, "second");
        second.start();
        second.join();
        library.endRead();
    }
}
