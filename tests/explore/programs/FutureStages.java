// Each stage of a CompletableFuture comes after those that it depends on.
// verdict: ok
// release: 21
import java.util.*;
import java.util.concurrent.*;

public class FutureStages {
    static int s;

    public static void main(String[] args) throws Exception {
        List<String> log = new ArrayList<>();
        CompletableFuture<Integer> a = CompletableFuture.supplyAsync(() -> {
            log.add("a");
            s = 1;
            return 1;
        }),
                                   b = CompletableFuture.supplyAsync(() -> 2);
        int r = a.thenCombineAsync(b,
                     (p, q) -> {
                         log.add("c");
                         return p + q + s;
                     })
                    .thenApply(v -> {
                        log.add("d");
                        return v;
                    })
                    .orTimeout(30, TimeUnit.SECONDS)
                    .get();
        assert r == 4 && log.size() == 3;
    }
}
