// Stresses the library's sorts and searches, on primitives, strings and objects with comparators.
import java.util.*;

public class Sorting {
    record Person(String name, int age, double score) {}

    static long round() {
        Random random = new Random(5);
        int[] numbers = random.ints(300_000).toArray();
        Arrays.sort(numbers);
        double[] reals = random.doubles(100_000).toArray();
        Arrays.sort(reals);
        List<Person> people = new ArrayList<>();
        for (int i = 0; i < 40_000; i++) {
            people.add(new Person(Long.toString(random.nextLong() >>> 24, 36), random.nextInt(90), random.nextGaussian()));
        }
        people.sort(Comparator.comparingInt(Person::age).reversed().thenComparing(Person::name));
        long checksum = people.hashCode();
        Collections.shuffle(people, random);
        people.sort(Comparator.comparingDouble(Person::score));
        Set<String> names = new TreeSet<>();
        for (Person person : people) names.add(person.name());
        for (int i = 0; i < 100_000; i++) checksum += Arrays.binarySearch(numbers, random.nextInt());
        return checksum + Arrays.hashCode(reals) + people.hashCode() + names.iterator().next().hashCode();
    }

    public static void main(String[] args) throws Exception {
        for (int i = 0, n = Integer.parseInt(args[0]); i < n; i++) {
            long start = System.nanoTime();
            long checksum = round();
            System.out.println(checksum + " " + (System.nanoTime() - start));
        }
    }
}
