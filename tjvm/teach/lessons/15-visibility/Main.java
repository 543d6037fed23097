/** A reader looks into the mailbox while a letter is delivered. */
public class Main {
    static int seen;

    public static void main(String[] args) throws Exception {
        Mailbox box = new Mailbox();
        assert box.check() == -1 : "a new mailbox is empty";

        Thread sender = new Thread(() -> box.deliver(42), "sender");
        Thread reader = new Thread(() -> seen = box.check(), "reader");
        sender.start();
        reader.start();
        sender.join();
        reader.join();

        assert seen == -1 || seen == 42 : "the letter was blank";
        assert box.check() == 42 : "the letter never came";
    }
}
