/** Two threads each begin with a different scale. */
public class Main {
    static Fahrenheit inF;
    static Celsius inC;

    public static void main(String[] args) throws Exception {
        Thread alice = new Thread(
                () -> inF = Celsius.boilingConverted(), "alice");
        Thread bob = new Thread(
                () -> inC = Fahrenheit.boilingConverted(), "bob");
        alice.start();
        bob.start();
        alice.join();
        bob.join();

        assert inF.degrees == 212 && inC.degrees == 100
                : "water boils at 100 C, which is 212 F";
        assert Celsius.FREEZING.degrees == 0
                && Fahrenheit.FREEZING.degrees == 32
                : "water freezes at 0 C, which is 32 F";
    }
}
