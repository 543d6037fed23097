// Pins the methods that the kernel runs in place of the library's code, on lengths around each block size.
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;

public class Intrinsics {
    static long sum;

    static void note(long value) { sum = sum * 1_000_003 + value; }

    static String text(Random random, int length, int alphabet) {
        char[] chars = new char[length];
        for (int i = 0; i < length; i++) chars[i] = (char) (random.nextInt(9) == 0 ? random.nextInt(alphabet) : 'a');
        return new String(chars);
    }

    static void strings(Random random, int length, int alphabet) {
        String a = text(random, length, alphabet), b = text(random, length, alphabet);
        String part = a.substring(length / 2, Math.min(length, length / 2 + 3));
        note(a.hashCode());
        note(a.compareTo(b));
        note(a.compareTo(part));
        note(a.equals(b) ? 1 : a.equals(new String(a.toCharArray())) ? 2 : 3);
        note(b.indexOf(part) + 7 * a.indexOf(part, length / 3) + 49 * a.indexOf(part, length + 1));
        note(a.indexOf(length == 0 ? 'x' : a.charAt(length - 1), length / 4) + a.indexOf(0x161));
        note(Arrays.hashCode(a.getBytes(StandardCharsets.UTF_8)));
        note(new String(a.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8).hashCode());
        note(new StringBuilder(a).append('\u4e16').append(b).reverse().toString().hashCode());
    }

    static void arrays(Random random, int length) {
        int from = length / 3, to = length - length / 4;
        byte[] bytes = new byte[length];
        short[] shorts = new short[length];
        char[] chars = new char[length];
        int[] ints = new int[length];
        long[] longs = new long[length];
        float[] floats = new float[length];
        double[] doubles = new double[length];
        boolean[] flags = new boolean[length];
        Arrays.fill(bytes, from, to, (byte) random.nextInt());
        Arrays.fill(shorts, from, to, (short) random.nextInt());
        Arrays.fill(chars, (char) random.nextInt());
        Arrays.fill(ints, from, to, random.nextInt());
        Arrays.fill(longs, from, to, random.nextLong());
        Arrays.fill(floats, from, to, -random.nextFloat());
        Arrays.fill(doubles, -random.nextDouble());
        Arrays.fill(flags, from, to, true);
        note(Arrays.deepHashCode(new Object[] {bytes, shorts, chars, ints, longs, floats, doubles, flags}));
        note(Arrays.mismatch(bytes, new byte[length]) + Arrays.mismatch(ints, new int[length]));
        note(Arrays.mismatch(longs, longs.clone()) + Arrays.compare(shorts, new short[length]));
    }

    static void numbers(Random random, int length) {
        BigInteger a = new BigInteger(32 * length + 5, random), b = new BigInteger(17 * length + 40, random);
        note(a.multiply(b).hashCode());
        note(a.pow(2).hashCode());
        note(a.modPow(BigInteger.valueOf(65537), b.setBit(0).setBit(39)).hashCode());
    }

    public static void main(String[] args) {
        Random random = new Random(1);
        for (int length = 0; length < 70; length++) {
            for (int alphabet : new int[] {128, 256, 600}) strings(random, length, alphabet);
            arrays(random, length);
            numbers(random, length);
            System.out.println(length + " " + sum);
        }
        Runnable[] failures = {
            () -> Arrays.fill(new int[3], 2, 1, 0), () -> Arrays.fill(new long[3], -1, 2, 0),
            () -> Arrays.fill(new byte[3], 1, 4, (byte) 0), () -> "abc".charAt(3), () -> "ab\u4e16".charAt(-1),
            () -> "abc".getChars(0, 3, new char[2], 0),
        };
        for (Runnable failure : failures) {
            try {
                failure.run();
            } catch (RuntimeException e) {
                System.out.println(e);
            }
        }
    }
}
