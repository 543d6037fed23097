import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** For ever drops threads, garbage, exceptions, buffers and files; with any argument, class loaders too. */
public class Soak {
    public static class Plugin {}

    public static void main(String[] args) throws Exception {
        URL[] classes = {Soak.class.getProtectionDomain().getCodeSource().getLocation()};
        List<Callable<Object>> jobs = List.of(
            () -> IntStream.range(0, 20_000).mapToObj(i -> "n" + i).collect(Collectors.toSet()),
            () -> ByteBuffer.allocateDirect(4096),
            () -> new IllegalStateException().getStackTrace(),
            () -> Files.deleteIfExists(Files.writeString(Files.createTempFile("soak", ""), "text")),
            () -> {
                if (args.length == 0) return null;
                try (URLClassLoader loader = new URLClassLoader(classes, null)) {
                    return loader.loadClass("Soak$Plugin").getConstructor().newInstance();
                }
            });
        while (true) {
            ExecutorService pool = Executors.newFixedThreadPool(4);
            for (var result : pool.invokeAll(jobs)) result.get();
            pool.shutdown();
            Thread.sleep(20);
        }
    }
}
