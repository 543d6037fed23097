public class Shape {
    /** Always the same square, of side 1. */
    public static Shape unit() {
        return Square.UNIT;
    }

    public int area() {
        return 0;
    }
}

class Square extends Shape {
    static final Shape UNIT = new Square(1);

    private final int side;

    Square(int side) {
        this.side = side;
    }

    @Override
    public int area() {
        return side * side;
    }
}
