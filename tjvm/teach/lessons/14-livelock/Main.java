/** Two people go through one door. */
public class Main {
    static volatile boolean occupied;
    static volatile int passed;

    static void walk() {
        assert !occupied : "two people are stuck in the door";
        occupied = true;
        passed++;
        occupied = false;
    }

    public static void main(String[] args) throws Exception {
        Door door = new Door();

        Thread alice = new Thread(
                () -> door.pass(0, Main::walk), "alice");
        Thread bob = new Thread(() -> door.pass(1, Main::walk), "bob");
        alice.start();
        bob.start();
        alice.join();
        bob.join();

        assert passed == 2 : "both must get through";
    }
}
