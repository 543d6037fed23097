import java.io.*;
import java.lang.invoke.*;
import java.util.*;

/**
 * Defines and links each class of a batch in a loader of its own, and prints one line for each:
 * the stage that it reached, the error, the other classes that were asked for, and the message.
 */
public class Judge extends ClassLoader {
    static final Map<String, byte[]> originals = new HashMap<>();
    static final MethodType NOTHING = MethodType.methodType(void.class);
    final Set<String> requested = new TreeSet<>();
    Class<?> defined;

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        requested.add(name);
        Class<?> known = findLoadedClass(name);
        if (known != null) return known;
        byte[] bytes = originals.get(name);
        return bytes == null ? Class.forName(name, false, null) : defineClass(name, bytes, 0, bytes.length);
    }

    /** Looking for a method links its class, and neither initialises it nor loads its signatures. */
    static void link(Class<?> type) throws Throwable {
        try {
            MethodHandles.privateLookupIn(type, MethodHandles.lookup()).findStatic(type, "none such", NOTHING);
        } catch (NoSuchMethodException linked) {
            return;
        } catch (IllegalAccessException failure) {
            throw failure.getCause();
        }
    }

    String judge(String name, byte[] bytes) {
        String stage = "define", error = "", message = "";
        try {
            defined = defineClass(name, bytes, 0, bytes.length);
            stage = "link";
            link(defined);
            stage = "accepted";
        } catch (Throwable failure) {
            error = failure.getClass().getSimpleName();
            message = String.valueOf(failure.getMessage());
        }
        String line = String.join("\t", stage, error, String.join(" ", requested).replace('\t', '?'), message);
        return line.replaceAll("[^\t -~]", "?");
    }

    /** Keeps the originals, and returns the mutants. */
    static List<Map.Entry<String, byte[]>> readBatch(String path) throws IOException {
        List<Map.Entry<String, byte[]>> mutants = new ArrayList<>();
        try (var in = new DataInputStream(new BufferedInputStream(new FileInputStream(path)))) {
            for (int count = in.readInt(); count > 0; count--) originals.put(in.readUTF(), in.readNBytes(in.readInt()));
            for (int count = in.readInt(); count > 0; count--) mutants.add(Map.entry(in.readUTF(), in.readNBytes(in.readInt())));
        }
        return mutants;
    }

    public static void main(String[] args) throws IOException {
        for (var mutant : readBatch(args[0])) System.out.println(new Judge().judge(mutant.getKey(), mutant.getValue()));
    }
}
