/** A price that never changes once it is made. */
public class Price {
    private final int cents;
    private final String currency;

    public Price(int cents, String currency) {
        this.cents = cents;
        this.currency = currency;
    }

    public int cents() {
        return cents;
    }

    public String currency() {
        return currency;
    }
}
