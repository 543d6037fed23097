public class Till {
    /** Receipt numbers run on across all the tills in the shop. */
    private static int lastReceipt;

    public int nextReceipt() {
        synchronized (Till.class) {
            return ++lastReceipt;
        }
    }
}
