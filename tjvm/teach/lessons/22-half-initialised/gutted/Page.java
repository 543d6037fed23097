public class Page {
    static final int MARGIN = millimetres(2);
    static final int WIDTH = Column.WIDTH + 2 * MARGIN;

    static int millimetres(int centimetres) {
        return 10 * centimetres;
    }
}

class Column {
    static final int WIDTH = 0;
}
