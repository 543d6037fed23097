/** One thread begins with the parent, the other with the child. */
public class Main {
    static Shape unit, tile;

    public static void main(String[] args) throws Exception {
        Thread alice = new Thread(() -> unit = Shape.unit(), "alice");
        Thread bob = new Thread(() -> tile = new Square(3), "bob");
        alice.start();
        bob.start();
        alice.join();
        bob.join();

        assert unit instanceof Square && unit.area() == 1
                : "the unit is a square of side 1";
        assert unit == Shape.unit() : "there is only one unit";
        assert tile.area() == 9 : "the tile's area is wrong";
    }
}
