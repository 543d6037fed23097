// A library class must not be initialised ahead of the property that it reads.
// verdict: ok
// release: 21
import java.util.concurrent.*;

public class PropertyBeforeLibrary {
    public static void main(String[] args) {
        System.setProperty("java.util.concurrent.ForkJoinPool.common.parallelism", "7");
        assert ForkJoinPool.getCommonPoolParallelism() == 7;
    }
}
