// Each loader's copy of a class has statics of its own.
// verdict: ok
// release: 21
import java.net.*;

public class OwnLoaders {
    public static class P implements Runnable {
        static int n = 1;

        public void run() {
            n++;
            assert n == 2;
        }
    }

    public static void main(String[] args) throws Exception {
        URL u = OwnLoaders.class.getProtectionDomain().getCodeSource().getLocation();
        Runnable r = () -> {
            try (URLClassLoader l = new URLClassLoader(new URL[] {u}, null)) {
                ((Runnable) l.loadClass("OwnLoaders$P").getConstructor().newInstance()).run();
            } catch (Exception e) {
                throw new RuntimeException(e);
            }
        };
        Thread t = new Thread(r);
        t.start();
        r.run();
        t.join();
    }
}
