// An initialisation cycle that only reflection shows.
// verdict: clinit-deadlock
// release: 21
public class ReflectiveCycle {
    static class A {
        static {
            try {
                Class.forName("ReflectiveCycle$B");
            } catch (Exception e) {
            }
        }
    }

    static class B {
        static {
            try {
                Class.forName("ReflectiveCycle$A");
            } catch (Exception e) {
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Thread t = new Thread(A::new);
        t.start();
        B.class.getDeclaredConstructor().newInstance();
        t.join();
    }
}
