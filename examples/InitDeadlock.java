// A deadlock with no lock in sight: Shape's initialiser needs Circle, whose superclass is Shape.
//   tjvm explore examples/InitDeadlock.java
public class InitDeadlock {
    static class Shape {
        static final Shape DEFAULT = new Circle();
    }

    static class Circle extends Shape {}

    static Shape first, second;

    public static void main(String[] args) throws InterruptedException {
        Thread alice = new Thread(() -> first = Shape.DEFAULT, "alice");
        Thread bob = new Thread(() -> second = new Circle(), "bob");
        alice.start();
        bob.start();
        alice.join();
        bob.join();
        System.out.println("both shapes are ready");
    }
}
