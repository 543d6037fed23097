import java.io.*;
import java.util.*;

public class Streams {
    static class Counted implements Serializable {
        static int made = 5;
        transient int skipped = made++;
        long kept = 9;
    }
    record Pair(String name, Counted[] items) implements Serializable {}
    interface Job extends Serializable { int run(int n); }

    public static void main(String[] args) throws Exception {
        System.out.println(ObjectStreamClass.lookup(Counted.class).getSerialVersionUID());
        int step = args.length + 3;
        var bytes = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(bytes)) {
            out.writeObject(List.of(new Pair("p", new Counted[] {new Counted()}), (Job) n -> n + step));
        }
        var read = (List<?>) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        Counted item = ((Pair) read.get(0)).items()[0];
        System.out.println(item.skipped + " " + item.kept + " " + Counted.made + " " + ((Job) read.get(1)).run(4));
    }
}
