// Stresses PriorityQueue, ArrayDeque, TreeMap and BitSet with shortest paths through a random graph.
import java.util.*;

public class GraphSearch {
    static final int NODES = 40_000;

    record Edge(int to, int length) {}
    record Visit(int node, long distance) {}

    static long round() {
        Random random = new Random(7);
        List<List<Edge>> edges = new ArrayList<>();
        for (int node = 0; node < NODES; node++) {
            List<Edge> out = new ArrayList<>();
            for (int i = 0; i < 6; i++) out.add(new Edge(random.nextInt(NODES), 1 + random.nextInt(99)));
            edges.add(out);
        }
        Map<Integer, Long> best = new HashMap<>();
        Queue<Visit> frontier = new PriorityQueue<>(Comparator.comparingLong(Visit::distance).thenComparingInt(Visit::node));
        frontier.add(new Visit(0, 0));
        while (!frontier.isEmpty()) {
            Visit visit = frontier.poll();
            if (best.putIfAbsent(visit.node(), visit.distance()) != null) continue;
            for (Edge edge : edges.get(visit.node())) {
                if (!best.containsKey(edge.to())) frontier.add(new Visit(edge.to(), visit.distance() + edge.length()));
            }
        }
        TreeMap<Long, Integer> histogram = new TreeMap<>();
        best.values().forEach(distance -> histogram.merge(distance, 1, Integer::sum));
        BitSet seen = new BitSet();
        Deque<Integer> queue = new ArrayDeque<>(List.of(0));
        long checksum = histogram.hashCode() + histogram.headMap(200L).size();
        while (!queue.isEmpty()) {
            for (Edge edge : edges.get(queue.poll())) {
                if (!seen.get(edge.to())) {
                    seen.set(edge.to());
                    queue.add(edge.to());
                    checksum = checksum * 31 + edge.to();
                }
            }
        }
        return checksum;
    }

    public static void main(String[] args) throws Exception {
        for (int i = 0, n = Integer.parseInt(args[0]); i < n; i++) {
            long start = System.nanoTime();
            long checksum = round();
            System.out.println(checksum + " " + (System.nanoTime() - start));
        }
    }
}
