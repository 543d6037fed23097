/** An auditor counts the money while some is being moved. */
public class Main {
    static int seen;

    public static void main(String[] args) throws Exception {
        Wallet wallet = new Wallet();

        Thread saver = new Thread(() -> wallet.save(30), "saver");
        Thread auditor = new Thread(
                () -> seen = wallet.total(), "auditor");
        saver.start();
        auditor.start();
        saver.join();
        auditor.join();

        assert seen == 100 : "the auditor counted " + seen;
        assert wallet.saved() == 30 : "nothing was saved";
        assert wallet.total() == 100 : "money went missing";
    }
}
