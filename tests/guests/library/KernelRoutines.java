import java.nio.charset.StandardCharsets;
import java.io.*;
import java.util.*;
import java.util.concurrent.locks.LockSupport;
import java.util.function.*;
import java.util.zip.CRC32;

/** Library methods that the kernel stands in for, at lengths and values on each side of every boundary. */
public class KernelRoutines {
    static final Random RANDOM = new Random(1);

    static String text(String letters, int length) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < length; i++) text.append(letters.charAt(RANDOM.nextInt(8) > 0 ? 0 : RANDOM.nextInt(letters.length())));
        return text.toString();
    }

    static long strings(String letters, String others) throws IOException {
        long hash = 0;
        for (int length = 0; length < 70; length++) {
            for (int trial = 0; trial < 12; trial++) {
                String text = text(letters, length), part = text(others, RANDOM.nextInt(6));
                String alike = text.substring(0, RANDOM.nextInt(length + 1)) + part;
                int from = RANDOM.nextInt(length + 5) - 2;
                char character = others.charAt(RANDOM.nextInt(others.length()));
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                try (Writer writer = new OutputStreamWriter(bytes, StandardCharsets.UTF_8)) {
                    writer.write(text);
                }
                hash = hash * 31 + Objects.hash(text.indexOf(part), text.indexOf(part, from), text.indexOf(character, from),
                        text.indexOf(text.substring(length / 2)), text.compareTo(alike), text.equals(alike),
                        text.equals(new String(text.toCharArray())), bytes.toString(StandardCharsets.UTF_8),
                        Arrays.hashCode(text.getBytes(StandardCharsets.ISO_8859_1)));
            }
        }
        return hash;
    }

    static long numbers(LongBinaryOperator operation) {
        long[] edges = {0, 1, -1, 2, 46341, Integer.MIN_VALUE, Integer.MAX_VALUE, 3037000500L, Long.MIN_VALUE, Long.MAX_VALUE};
        long hash = 0;
        for (long a : edges) {
            for (long b : edges) {
                try {
                    hash = hash * 31 + operation.applyAsLong(a, b);
                } catch (ArithmeticException e) {
                    hash = hash * 37 + e.getMessage().hashCode();
                }
            }
        }
        return hash;
    }

    public static void main(String[] args) throws IOException {
        String narrow = "ab\u007f\u0080\u00ff", wide = "ab\u0161\u6100\uffff";
        System.out.println(List.of(strings(narrow, narrow), strings(wide, wide), strings(wide, narrow), strings(narrow, wide)));
        for (LongBinaryOperator operation : List.<LongBinaryOperator>of(
                Math::addExact, Math::subtractExact, Math::multiplyExact, Math::multiplyHigh, Math::min, Math::max,
                Long::divideUnsigned, Long::remainderUnsigned, (a, b) -> Long.reverse(a) + Long.reverseBytes(b) + Math.abs(a),
                (a, b) -> Math.multiplyExact((int) a, (int) b), (a, b) -> Integer.divideUnsigned((int) a, (int) b),
                (a, b) -> Integer.reverse((int) a) + Integer.reverseBytes((int) b) + Math.abs((int) a),
                (a, b) -> Double.doubleToLongBits(Math.pow(a / (double) b, 2)))) {
            System.out.println(numbers(operation));
        }
        for (int round = 0; round < 3; round++) {
            // These two have the same bytes. The others are collected between rounds.
            boolean same = new String("ab").intern() == "ab" && new String("\u6261").intern() == "\u6261";
            for (int i = 0; i < 300; i++) {
                String word = "word" + (i + 100 * round), first = word.intern();
                same &= first.equals(word) && new String(word).intern() == first;
            }
            System.out.println(same);
            System.gc();
        }
        for (int i = 0; i < 4; i++) {
            Object thing = "text";
            try {
                System.out.println(i % 2 == 0 ? (Integer) thing : ((List<?>) thing).size());
            } catch (ClassCastException e) {
                System.out.println(e.getMessage());
            }
        }
        LockSupport.unpark(Thread.currentThread());
        LockSupport.unpark(Thread.currentThread());
        LockSupport.park();
        long parked = System.nanoTime();
        LockSupport.parkNanos(5_000_000);
        System.out.println("permits do not add up: " + (System.nanoTime() - parked >= 5_000_000));
        byte[] bytes = new byte[80];
        RANDOM.nextBytes(bytes);
        CRC32 checksum = new CRC32();
        for (int length = 0; length < 70; length++) {
            checksum.update(bytes, length % 7, length);
            checksum.update(length * 37);
        }
        System.out.println(checksum.getValue());
    }
}
