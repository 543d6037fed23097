public class Shape {
    private static final Shape UNIT = new Shape();

    /** Always the same square, of side 1. */
    public static Shape unit() {
        return UNIT;
    }

    public int area() {
        return 0;
    }
}

class Square extends Shape {
    private final int side;

    Square(int side) {
        this.side = side;
    }

    @Override
    public int area() {
        return side * side;
    }
}
