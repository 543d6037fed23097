// release: 21
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.zip.Adler32;
import java.util.zip.CRC32;

public class SmallNatives {
    public static void main(String[] args) throws Throwable {
        for (var checksum : List.of(new CRC32(), new Adler32())) {
            for (int i = -5000; i < 5000; i++) checksum.update(i * 31);
            checksum.update(new byte[] {1, 2, 3});
            checksum.update(255);
            System.out.println(checksum.getValue());
        }
        long before = System.currentTimeMillis(), now = Instant.now().toEpochMilli();
        System.out.println(before <= now && now <= System.currentTimeMillis());

        var lookup = MethodHandles.class.getMethod("lookup");
        System.out.println(lookup.invoke(null));
        var type = MethodType.methodType(Class.class, String.class);
        System.out.println(MethodHandles.lookup().findStatic(Class.class, "forName", type).invoke("SmallNatives"));

        Proxy.newProxyInstance(null, new Class<?>[] {Runnable.class}, (proxy, method, arguments) -> null);
        System.out.println(Arrays.stream(Package.getPackages()).filter(p -> p.getName().equals("java.util")).toList());

        Thread.startVirtualThread(() -> {
            Thread.currentThread().interrupt();
            try {
                Thread.sleep(1);
            } catch (InterruptedException e) {
                System.out.println(e);
            }
        }).join();

        Path loop = Files.createSymbolicLink(Path.of("loop"), Path.of("loop"));
        System.out.println(loop.toFile().getCanonicalFile().getName());

        StackTraceElement frame = new Throwable().getStackTrace()[0];
        System.out.println(frame.getClassName() == "SmallNatives" && frame.getFileName() == "SmallNatives.java");
    }
}
