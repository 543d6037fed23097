/** Two threads measure the layout, one at a time. */
public class Main {
    static int page, column;

    static synchronized void measurePage() {
        page = Page.WIDTH;
    }

    static synchronized void measureColumn() {
        column = Column.WIDTH;
    }

    public static void main(String[] args) throws Exception {
        Thread alice = new Thread(Main::measurePage, "alice");
        Thread bob = new Thread(Main::measureColumn, "bob");
        alice.start();
        bob.start();
        alice.join();
        bob.join();

        assert column == 170 : "the column is " + column + " wide";
        assert page == 210 : "the page is " + page + " wide";
        assert Page.MARGIN == 20 : "the margin is wrong";
    }
}
