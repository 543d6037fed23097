public class Mailbox {
    private int letter;
    private boolean delivered;

    public void deliver(int value) {
        letter = value;
        delivered = true;
    }

    /** The letter, or -1 if none has come yet. */
    public int check() {
        if (delivered) {
            return letter;
        }
        return -1;
    }
}
