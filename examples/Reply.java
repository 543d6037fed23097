/**
 * A reply is published through a flag that is not volatile. With weak memory, a thread can see the flag
 * and still miss the status that was written before it.
 */
public class Reply {
    int status;
    boolean ready;

    /** Nothing orders these two writes for another thread. */
    void complete(int value) {
        status = value;
        ready = true;
    }

    void poll() {
        if (ready) {
            assert status == 200 : "ready without a status";
        }
    }

    public static void main(String[] args) {
        Reply reply = new Reply();
        new Thread(() -> reply.complete(200), "server").start();
        reply.poll();
    }
}
