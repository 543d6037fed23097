// flags: -Xmx200m
import java.lang.reflect.Array;

/** Arrays of arrays that are larger than eden, so that collections come while they are being made. */
public class ManyRows {
    public static void main(String[] args) {
        int[][] tall = new int[1_000_000][3];
        long[][][] cube = new long[90][100][110];
        String[][][] open = (String[][][]) Array.newInstance(String[].class, 300_000, 2);
        for (int row = 0; row < tall.length; row++) tall[row][2] = row;
        long total = 0;
        for (int[] row : tall) total += row.length + row[2];
        for (long[][] plane : cube) {
            for (long[] row : plane) total += row.length + row[109]++;
        }
        for (String[][] row : open) total += row.length + (row[1] == null ? 1 : 0);
        System.out.println(total);
    }
}
