"""What to do about each kind of bug."""

SUBCLASS = (
    "A type's static initialiser must not use its own subclass or implementation. Move that constant into "
    "the subclass, or into a nested holder class that a static method reads."
)
CLASSES = (
    "Break the cycle between the static initialisers: move what one class takes from the other into a third "
    "class, or into a holder class that is read only when it is needed."
)
CLASS_AND_LOCK = (
    "Initialising a class is like taking a lock. Do not take this lock in a static initialiser, or do not "
    "touch a class that may be uninitialised while you hold it."
)
HELPER = (
    "A static initialiser must not wait for another thread that runs this class's code, and a lambda is "
    "code of the class that it is written in. Do the work on the initialising thread, or after the "
    "initialiser has finished."
)
LOCK_ORDER = "Make every thread take these locks in the same order, or let go of one before taking the next."
UPGRADE = (
    "This lock cannot be taken by a thread that already holds it in this way; a read lock cannot become a "
    "write lock. Unlock first, then lock again and check what you had read."
)
NESTED = (
    "wait() gives up only the monitor that it is called on, so the thread that would notify cannot get past "
    "the other one. Do not hold a second lock while waiting."
)
NOTIFY = "Threads wait on this object for different conditions. Use notifyAll(), or a Condition for each."
LOST_SIGNAL = (
    "A notification is lost if nobody is waiting. Keep the condition in a field, and test it in a while "
    "loop around wait(), inside the same synchronized block."
)
POOL = (
    "A task waits for other work while it keeps one of its pool's threads. Chain the work instead of "
    "waiting for it, or run it on another pool."
)
SHUT_DOWN = (
    "The program's own code has finished, but idle threads keep the JVM alive. Shut the executor down, or "
    "make its threads daemons."
)
FAILED_INITIALISER = (
    "A class gets one chance to initialise. Make sure that what its initialiser needs is ready before any "
    "thread can touch the class, or move the work into a method that can be tried again."
)
WAIT_IN_A_LOOP = (
    "The thread failed just after wait() returned, and another thread can get in between a notification and "
    "the waking. Test the condition in a while loop, not an if."
)
SHARED_OBJECT = (
    "Hold one lock around every use of the object, give each thread its own, or use a thread-safe class "
    "such as those of java.util.concurrent."
)
SHARED_FIELD = (
    "Hold one lock around every access. A flag or a reference that is only set and read can be volatile "
    "instead, and a field that is set only by its constructor can be final."
)
HALF_INITIALISED = (
    "A thread that comes back to a class that it is initialising does not wait, and sees the fields as they "
    "are. Break the cycle between the initialisers, so that it cannot matter which begins."
)
STALE_READ = "Make the field volatile, or hold one lock around both the write and the read."
UNORDERED_MESSAGE = (
    "Make the variable that announces the data volatile, or write it with setRelease and read it with "
    "getAcquire. A field that is set only by its constructor can be final instead."
)
BUFFERED_STORE = "Make both variables volatile, or use one lock. Release and acquire are not enough for this."
NOT_ATOMIC = (
    "Make the look and the action one step: hold one lock around both, or use a single atomic operation "
    "such as incrementAndGet, compareAndSet or computeIfAbsent."
)
ABA = "Count the changes as well, as AtomicStampedReference does, or never put an old node back."
SPINNING = "Make sure that some thread ends the loop in every case, or wait with a lock or a latch."
SYMMETRY = "Break the symmetry: take the locks in one fixed order, or let one of the threads always win."
