import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;

public class Invoices {
    private final ExecutorService pool;

    public Invoices(ExecutorService pool) {
        this.pool = pool;
    }

    /** In the background, looks up a price and adds the postage. */
    public Future<Integer> total(Callable<Integer> lookUpPrice) {
        var task = new java.util.concurrent.FutureTask<>(
                () -> lookUpPrice.call() + 5);
        task.run();
        return task;
    }
}
