// The library's lazy caches race on purpose, which is not the program's fault.
// verdict: ok
// release: 21
import java.math.*;
import java.time.*;
import java.time.format.*;
import java.util.*;
import java.util.logging.*;
import java.util.regex.*;

public class ThreadSafeLibrary {
    static final Pattern P = Pattern.compile("a+(b)");
    static final BigDecimal D = new BigDecimal("1.5");
    static final DateTimeFormatter F = DateTimeFormatter.ISO_DATE;
    static final Random R = new Random();

    enum E { A, B }

    record Q(int a, String b) {}

    static final Map<String, Integer> M = new HashMap<>(Map.of("a", 1));
    static final Logger LOG = Logger.getLogger("x");
    static final List<Integer> U = Collections.unmodifiableList(new ArrayList<>(List.of(1, 2)));
    static final EnumMap<E, Integer> EM = new EnumMap<>(Map.of(E.A, 1));
    static final TreeMap<Integer, Integer> TM = new TreeMap<>(Map.of(1, 2));

    public static void main(String[] args) throws Exception {
        Runnable r = () -> {
            assert P.matcher("aab").matches();
            D.toString();
            D.multiply(D).hashCode();
            F.format(LocalDate.of(2020, 1, 1));
            R.nextInt();
            Math.random();
            System.out.printf("%d %.2f %s%n", 1, 2.0, new Q(1, "b"));
            E.valueOf("A");
            EnumSet.allOf(E.class);
            for (var e : M.entrySet()) e.getKey();
            M.keySet().size();
            M.values().size();
            LOG.info("hi");
            U.stream().count();
            for (var e : EM.entrySet()) e.getValue();
            TM.descendingMap().size();
            TM.keySet().size();
            UUID.randomUUID();
            Object o = new Q(1, "");
            switch (o) {
                case Q q -> q.hashCode();
                default -> {
                }
            }
            new RuntimeException().printStackTrace();
        };
        Thread t = new Thread(r);
        t.start();
        r.run();
        t.join();
    }
}
