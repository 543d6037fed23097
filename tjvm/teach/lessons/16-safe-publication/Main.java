/** A client reads the table while it is being configured. */
public class Main {
    static final Router router = new Router();

    static void connect() {
        int[] ports = router.ports();
        if (ports != null) {
            assert ports[0] == 80 && ports[1] == 443
                    : "the table is half built";
        }
    }

    public static void main(String[] args) throws Exception {
        Thread admin = new Thread(
                () -> router.configure(80, 443), "admin");
        Thread client = new Thread(Main::connect, "client");
        admin.start();
        client.start();
        admin.join();
        client.join();

        assert router.ports() != null : "it was never configured";
        connect();
    }
}
