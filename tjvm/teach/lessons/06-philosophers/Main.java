/** Three philosophers eat one meal each. */
public class Main {
    static final Object[] forks = {
        new Object(), new Object(), new Object(),
    };
    static final Table table = new Table(forks);
    static final int[] meals = new int[3];

    static void sit(int seat) {
        table.dine(seat, () -> {
            assert Thread.holdsLock(forks[seat])
                    && Thread.holdsLock(forks[(seat + 1) % 3])
                    : "eating takes both forks";
            meals[seat]++;
        });
    }

    public static void main(String[] args) throws Exception {
        Thread plato = new Thread(() -> sit(0), "plato");
        Thread hypatia = new Thread(() -> sit(1), "hypatia");
        Thread laozi = new Thread(() -> sit(2), "laozi");
        plato.start();
        hypatia.start();
        laozi.start();
        plato.join();
        hypatia.join();
        laozi.join();

        for (int eaten : meals) {
            assert eaten == 1 : "everyone must eat once";
        }
    }
}
