public class BoxOffice {
    private int tickets;

    public BoxOffice(int tickets) {
        this.tickets = tickets;
    }

    /** Sells a ticket if one is left, and says whether it did. */
    public boolean sell() {
        if (left() == 0) {
            return false;
        }
        takeOne();
        return true;
    }

    public synchronized int left() {
        return tickets;
    }

    private synchronized void takeOne() {
        tickets--;
    }
}
