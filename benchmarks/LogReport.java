// Stresses regular expressions, String.format, splitting, java.time and grouping collectors on log lines.
import java.time.*;
import java.util.*;
import java.util.regex.*;
import java.util.stream.*;

public class LogReport {
    static final Pattern LINE = Pattern.compile("(\\S+) (GET|POST|PUT) (/[\\w/]+) (\\d{3}) +(\\d+)ms");
    static final String[] VERBS = {"GET", "POST", "PUT"};

    record Entry(LocalDate day, String verb, String section, int status, long millis) {}

    static long round() {
        SplittableRandom random = new SplittableRandom(11);
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < 30_000; i++) {
            lines.add(String.format(Locale.ROOT, "%s %s /area%d/item/%x %d %5dms", LocalDate.of(2020, 1, 1).plusDays(i % 400),
                    VERBS[random.nextInt(3)], random.nextInt(20), i, 200 + 100 * random.nextInt(4), random.nextInt(9000)));
        }
        List<Entry> entries = lines.stream().map(LINE::matcher).filter(Matcher::matches)
                .map(m -> new Entry(LocalDate.parse(m.group(1)), m.group(2).toLowerCase(Locale.ROOT), m.group(3).split("/")[1],
                        Integer.parseInt(m.group(4)), Long.parseLong(m.group(5))))
                .toList();
        Map<DayOfWeek, LongSummaryStatistics> byDay = entries.stream().collect(Collectors.groupingBy(
                entry -> entry.day().getDayOfWeek(), TreeMap::new, Collectors.summarizingLong(Entry::millis)));
        String failing = entries.stream().filter(entry -> entry.status() >= 400).map(entry -> entry.verb() + ":" + entry.section())
                .distinct().sorted().collect(Collectors.joining(","));
        return byDay.values().stream().mapToLong(LongSummaryStatistics::getSum).reduce(failing.hashCode(), (a, b) -> a * 31 + b);
    }

    public static void main(String[] args) throws Exception {
        for (int i = 0, n = Integer.parseInt(args[0]); i < n; i++) {
            long start = System.nanoTime();
            long checksum = round();
            System.out.println(checksum + " " + (System.nanoTime() - start));
        }
    }
}
