// flags: -Xmx48m
import java.lang.ref.PhantomReference;
import java.lang.ref.WeakReference;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

@SuppressWarnings("removal")
public class Finalizers {
    static final Semaphore finalized = new Semaphore(0);
    static volatile Object saved;
    static volatile String finalizingThread;

    static class Base {
        final String text;

        Base(long number, String text, double fraction) {
            if (text == null) throw new IllegalArgumentException("no text");
            this.text = number + text + fraction;
        }
    }

    static class Phoenix extends Base {
        final Base other = new Base(0, "not finalized", 0);

        Phoenix(String text) { super(1L << 40, text, 0.5); }

        Phoenix() { this("plain"); }

        @Override protected void finalize() {
            saved = this;
            finalizingThread = Thread.currentThread().getName();
            finalized.release();
        }
    }

    static class Chick extends Phoenix {
        @Override protected void finalize() {
            super.finalize();
            throw new IllegalStateException("ignored");
        }
    }

    static class Heavy {
        final byte[] load = new byte[100_000];

        @Override protected void finalize() { load[0]++; }
    }

    static boolean collected(int milliseconds) throws InterruptedException {
        System.gc();
        return finalized.tryAcquire(milliseconds, TimeUnit.MILLISECONDS);
    }

    public static void main(String[] args) throws Exception {
        saved = new Phoenix();
        var weak = new WeakReference<>(saved);
        var phantom = new PhantomReference<>(saved, null);
        System.out.println("while held: " + collected(50));
        saved = null;
        System.out.println("dropped: " + collected(60_000) + " in " + finalizingThread);
        System.out.println(((Phoenix) saved).text + ", " + ((Phoenix) saved).other.text);
        System.out.println("weak cleared " + weak.refersTo(null) + ", phantom cleared " + phantom.refersTo(null));
        saved = null;
        System.out.println("a second time: " + collected(50));
        for (int i = 0; i < 1000 && !phantom.refersTo(null); i++) collected(10);
        System.out.println("phantom cleared " + phantom.refersTo(null));

        Chick.class.getDeclaredConstructor().newInstance();
        System.out.println("by reflection: " + collected(60_000) + ", twice: " + collected(50));
        try {
            new Phoenix(null);
        } catch (IllegalArgumentException e) {
            for (StackTraceElement frame : e.getStackTrace()) System.out.println(frame);
        }
        System.out.println("half made: " + collected(60_000) + ", " + ((Phoenix) saved).text);

        long made = 0;
        for (int i = 0; i < 2000; i++) made += new Heavy().load.length;
        System.runFinalization();
        System.out.println(made);
    }
}
