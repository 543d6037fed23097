/** A price is shared through a data race, on purpose. */
public class Main {
    static Price offer;

    static void look() {
        Price price = offer;
        if (price != null) {
            assert price.cents() == 250 : "it is free";
            assert price.currency() != null : "it has no currency";
        }
    }

    public static void main(String[] args) throws Exception {
        Thread seller = new Thread(
                () -> offer = new Price(250, "EUR"), "seller");
        Thread buyer = new Thread(Main::look, "buyer");
        seller.start();
        buyer.start();
        seller.join();
        buyer.join();

        Price other = new Price(99, "JPY");
        assert other.cents() == 99 && other.currency().equals("JPY")
                : "a price must keep what it was given";
    }
}
