// Stresses small arrays, copying, enums and immutable lists in three puzzles.
import java.util.*;
import java.util.function.*;

public class Backtracking {
    enum Move {
        UP(-3), DOWN(3), LEFT(-1), RIGHT(1);

        final int step;

        Move(int step) { this.step = step; }

        boolean fits(int at) {
            return switch (this) {
                case UP -> at >= 3;
                case DOWN -> at < 6;
                case LEFT -> at % 3 > 0;
                case RIGHT -> at % 3 < 2;
            };
        }
    }

    record Board(byte[] tiles, int gap) {
        @Override public boolean equals(Object other) { return other instanceof Board board && Arrays.equals(tiles, board.tiles); }
        @Override public int hashCode() { return Arrays.hashCode(tiles); }
    }

    record Chain(int column, Chain rest) {
        static boolean any(Chain chain, int distance, BiPredicate<Integer, Integer> test) {
            return chain != null && (test.test(chain.column, distance) || any(chain.rest, distance + 1, test));
        }
    }

    static int queens(int size, int row, Chain placed) {
        if (row == size) return 1;
        int count = 0;
        for (int column = 0; column < size; column++) {
            int here = column;
            if (!Chain.any(placed, 1, (other, distance) -> other == here || Math.abs(other - here) == distance)) {
                count += queens(size, row + 1, new Chain(column, placed));
            }
        }
        return count;
    }

    static int editDistance(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                cost[i][j] = i == 0 || j == 0 ? i + j : Math.min(Math.min(cost[i - 1][j], cost[i][j - 1]) + 1,
                        cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1));
            }
        }
        return cost[a.length()][b.length()];
    }

    static long round() {
        Board start = new Board(new byte[] {0, 1, 2, 3, 4, 5, 6, 7, 8}, 0);
        Set<Board> seen = new HashSet<>(Set.of(start));
        EnumMap<Move, Integer> used = new EnumMap<>(Move.class);
        for (Queue<Board> queue = new ArrayDeque<>(seen); !queue.isEmpty(); ) {
            Board board = queue.poll();
            for (Move move : Move.values()) {
                if (!move.fits(board.gap())) continue;
                Board next = new Board(board.tiles().clone(), board.gap() + move.step);
                next.tiles()[board.gap()] = next.tiles()[next.gap()];
                next.tiles()[next.gap()] = 0;
                if (seen.add(next) && queue.add(next)) used.merge(move, 1, Integer::sum);
            }
        }
        long checksum = used.toString().hashCode() + queens(10, 0, null);
        for (int i = 0; i < 3000; i++) checksum += editDistance("kitten on a mat ".repeat(3) + i, i + " sitting at the gate".repeat(2));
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
