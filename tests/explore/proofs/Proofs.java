import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;

/** Each case is a method, named by the argument. */
public class Proofs {
    interface Body {
        void run() throws Exception;
    }

    static final Object LOCK = new Object(), OTHER_LOCK = new Object();
    static final AtomicInteger ATOMIC = new AtomicInteger();
    static int plain;
    static boolean stop;
    static volatile int shared;
    static volatile Leaky leaked;
    static volatile Link published;
    static Box box;

    record Box(int[] content) {}

    static final class Link {
        final Link next;
        volatile int value;

        Link(Link next) {
            this.next = next;
        }
    }

    static final class Leaky {
        final int size;

        Leaky(int size) {
            leaked = this;
            this.size = size;
        }
    }

    static Thread thread(Body body) {
        return new Thread(() -> {
            try {
                body.run();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        });
    }

    static void together(Body... bodies) throws InterruptedException {
        Thread[] threads = new Thread[bodies.length];
        for (int i = 0; i < bodies.length; i++) (threads[i] = thread(bodies[i])).start();
        for (Thread thread : threads) thread.join();
    }

    static void alone() {}

    static void counter() throws Exception {
        Body add = () -> {
            for (int i = 0; i < 12; i++) synchronized (LOCK) { plain++; }
        };
        together(add, add);
        assert plain == 24;
    }

    static void orders() throws Exception {
        Body[] bodies = new Body[5];
        for (int i = 0; i < bodies.length; i++) {
            int digit = i;
            bodies[i] = () -> System.out.print(digit);
        }
        together(bodies);
    }

    static void lostUpdate() throws Exception {
        together(() -> shared++, () -> shared++);
        System.out.println(shared);
        assert shared == 2 : "lost";
    }

    static void thisEscapes() throws Exception {
        together(() -> new Leaky(3), () -> {
            Leaky seen = leaked;
            assert seen == null || seen.size == 3;
        });
    }

    static void finalReachesContent() throws Exception {
        together(() -> box = new Box(new int[] {7}), () -> {
            Box seen = box;
            assert seen == null || seen.content()[0] == 7;
        });
    }

    static void plainReadOfAtomic() throws Exception {
        together(() -> {
            int first = ATOMIC.getPlain();
            assert first == ATOMIC.getPlain();
        }, ATOMIC::incrementAndGet);
    }

    static void updateThatChangesNothing() throws Exception {
        together(() -> {
            plain = 1;
            ATOMIC.getAndSet(0);
        }, () -> System.out.println(ATOMIC.get() + plain));
    }

    /** Every order comes to the same heap, and only some of them order the two writes. */
    static void raceBehindEqualStates() throws Exception {
        together(() -> {
            plain = 0;
            for (int i = 0; i < 5; i++) synchronized (LOCK) {}
        }, () -> {
            for (int i = 0; i < 5; i++) synchronized (LOCK) {}
            synchronized (OTHER_LOCK) {}
            plain = 0;
        }, () -> {
            synchronized (OTHER_LOCK) {}
        });
    }

    /** Threads that lose a round leave garbage, and their later objects lie elsewhere. */
    static void lockFreeStack() throws Exception {
        AtomicReference<Link> top = new AtomicReference<>();
        Body pushes = () -> {
            for (int i = 0; i < 2; i++) {
                Link link;
                do link = new Link(top.get());
                while (!top.compareAndSet(link.next, link));
            }
        };
        together(pushes, pushes, pushes);
    }

    /** All ways come to equal states, each with the link in another place, and each needs its reader tried earlier. */
    static void raceOnMovedObject() throws Exception {
        together(() -> {
            int[] garbage = new int[shared * 8];
            Link link = new Link(null);
            link.value = garbage.length / 8 + 1;
            published = link;
            link.value = 0;
            for (int i = 0; i < 3; i++) ATOMIC.get();
        }, () -> {
            for (int i = 1; i < 5; i++) shared = i;
        }, () -> {
            Link link = published;
            System.out.print(link == null ? 0 : link.value);
        });
    }

    static void pollsWithPauses() throws Exception {
        together(() -> shared = 1, () -> {
            while (shared == 0) LockSupport.parkNanos(1000);
        });
    }

    static void pauseTakesPermit() throws Exception {
        Thread main = Thread.currentThread();
        thread(() -> {
            LockSupport.unpark(main);
            shared = 1;
        }).start();
        while (shared == 0) LockSupport.parkNanos(1000);
        LockSupport.park();
    }

    static void joinBeforeStart() throws Exception {
        Thread late = thread(() -> shared = 1);
        together(late::start, () -> {
            ATOMIC.get();
            late.join();
            assert shared == 1;
        });
    }

    static void unparkBeforeStart() throws Exception {
        Thread late = thread(LockSupport::park);
        together(late::start, () -> LockSupport.unpark(late));
    }

    static void plainFlag() throws Exception {
        together(() -> stop = true, () -> {
            while (!stop) Thread.onSpinWait();
        });
    }

    static void opaqueFlag() throws Exception {
        together(() -> ATOMIC.setOpaque(1), () -> {
            while (ATOMIC.getOpaque() == 0) Thread.onSpinWait();
        });
    }

    static void flagBesideLock() throws Exception {
        together(() -> {
            synchronized (LOCK) { stop = true; }
        }, () -> {
            while (!stop) synchronized (LOCK) {}
        });
    }

    static void timedWait() throws Exception {
        CountDownLatch latch = new CountDownLatch(1);
        together(() -> latch.await(1, TimeUnit.MINUTES), latch::countDown);
    }

    static void asksForState() throws Exception {
        Thread main = Thread.currentThread();
        together(() -> System.out.println(main.getState()));
    }

    static void collects() throws Exception {
        together(System::gc, () -> shared++);
    }

    static void racingCopy() throws Exception {
        int[] array = new int[4];
        together(() -> System.out.println(array.clone()[0]), () -> array[0] = 1);
    }

    public static void main(String[] arguments) throws Exception {
        try {
            Proofs.class.getDeclaredMethod(arguments[0]).invoke(null);
        } catch (java.lang.reflect.InvocationTargetException e) {
            throw new IllegalStateException(e.getCause());
        }
    }
}
