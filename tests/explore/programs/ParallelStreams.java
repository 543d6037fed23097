// The fork-join framework orders what its tasks do.
// verdict: ok
// release: 21
import java.util.*;
import java.util.stream.*;

public class ParallelStreams {
    public static void main(String[] args) {
        List<Integer> in = IntStream.range(0, 40).boxed().collect(Collectors.toList());
        Map<Integer, List<Integer>> g = in.parallelStream().collect(Collectors.groupingBy(i -> i % 3));
        assert g.size() == 3;
        int[] out = new int[40];
        IntStream.range(0, 40).parallel().forEach(i -> out[i] = i);
        assert Arrays.stream(out).sum() == 780;
        assert in.parallelStream().map(i -> "x" + i).sorted().collect(Collectors.joining()).length() == 110;
    }
}
