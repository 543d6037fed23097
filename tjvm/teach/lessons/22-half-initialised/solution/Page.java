public class Page {
    static final int MARGIN = Units.millimetres(2);
    static final int WIDTH = Column.WIDTH + 2 * MARGIN;
}

class Column {
    static final int WIDTH = Units.millimetres(17);
}

class Units {
    static int millimetres(int centimetres) {
        return 10 * centimetres;
    }
}
