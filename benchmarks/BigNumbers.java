// Stresses BigInteger and BigDecimal: products, division, modular powers and printing.
import java.math.*;

public class BigNumbers {
    static long round() {
        BigInteger factorial = BigInteger.ONE, a = BigInteger.ZERO, b = BigInteger.ONE;
        for (int i = 2; i <= 6000; i++) factorial = factorial.multiply(BigInteger.valueOf(i));
        for (int i = 0; i < 20_000; i++) {
            BigInteger sum = a.add(b);
            a = b;
            b = sum;
        }
        BigInteger modulus = BigInteger.ONE.shiftLeft(1279).subtract(BigInteger.ONE), power = BigInteger.TEN;
        for (int i = 0; i < 12; i++) power = power.modPow(b.shiftRight(i).mod(modulus), modulus);
        BigDecimal balance = new BigDecimal("1000.00"), rate = new BigDecimal("0.0137");
        for (int day = 0; day < 60_000; day++) {
            BigDecimal interest = balance.multiply(rate).divide(BigDecimal.valueOf(365), MathContext.DECIMAL128);
            balance = balance.add(interest).setScale(2, RoundingMode.HALF_EVEN);
        }
        return factorial.toString().hashCode() + 31L * factorial.divide(b).hashCode() + power.hashCode() + balance.hashCode();
    }

    public static void main(String[] args) throws Exception {
        for (int i = 0, n = Integer.parseInt(args[0]); i < n; i++) {
            long start = System.nanoTime();
            long checksum = round();
            System.out.println(checksum + " " + (System.nanoTime() - start));
        }
    }
}
