/** A baker bakes two loaves for two customers. */
public class Main {
    static final Bakery bakery = new Bakery();

    static void shop() {
        try {
            int left = bakery.buy();
            assert left >= 0 : "bought a loaf that is not there";
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    static void work() {
        bakery.bake();
        bakery.bake();
    }

    public static void main(String[] args) throws Exception {
        Thread alice = new Thread(Main::shop, "alice");
        Thread bob = new Thread(Main::shop, "bob");
        Thread baker = new Thread(Main::work, "baker");
        alice.start();
        bob.start();
        baker.start();
        alice.join();
        bob.join();
        baker.join();

        bakery.bake();
        bakery.bake();
        assert bakery.buy() == 1 : "the loaves are miscounted";
    }
}
