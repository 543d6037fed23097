public class Till {
    /** Receipt numbers run on across all the tills in the shop. */
    private static int lastReceipt;

    public synchronized int nextReceipt() {
        int number = lastReceipt + 1;
        lastReceipt = number;
        return number;
    }
}
