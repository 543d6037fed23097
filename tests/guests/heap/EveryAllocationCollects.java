// Natives, linkage, exceptions and monitors keep their objects when each allocation moves them all.
// tjvm: --gc-stress
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

public class EveryAllocationCollects {
    record Point(int x, String name) {}

    public static void main(String[] args) throws Exception {
        Map<String, int[][]> grids = new HashMap<>();
        for (int i = 0; i < 20; i++) grids.put(String.valueOf(i).intern(), new int[2][i].clone());
        System.out.println(Arrays.deepToString(grids.get("3")));

        Supplier<Point> maker = () -> new Point(1, "one");
        Point point = maker.get();
        int hash = System.identityHashCode(point);
        System.out.println(Point.class.getMethod("name").invoke(point));
        try {
            System.out.println((String) (Object) grids.get("absent")[0]);
        } catch (NullPointerException e) {
            System.out.println(e.getStackTrace()[0].getMethodName());
        }

        StringBuilder log = new StringBuilder();
        Thread other = new Thread(() -> {
            synchronized (log) {
                log.append(Arrays.toString(new long[3])).notify();
            }
        });
        synchronized (log) {
            other.start();
            while (log.length() == 0) log.wait();
        }
        System.out.println(log.append(hash == System.identityHashCode(point)));
    }
}
