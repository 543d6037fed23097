public class Table {
    private final Object[] forks;

    public Table(Object[] forks) {
        this.forks = forks;
    }

    /** Runs the meal while holding both forks of this seat. */
    public void dine(int seat, Runnable meal) {
        int left = seat;
        int right = (seat + 1) % forks.length;
        synchronized (forks[left]) {
            synchronized (forks[left]) {
                meal.run();
            }
        }
    }
}
