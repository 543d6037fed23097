// A parallel stream adds to a list that is not thread-safe.
// verdict: exception data-race
// release: 21
import java.util.*;
import java.util.stream.*;

public class ParallelAdd {
    public static void main(String[] args) {
        List<Integer> out = new ArrayList<>();
        IntStream.range(0, 8).parallel().forEach(out::add);
        assert out.size() == 8;
    }
}
