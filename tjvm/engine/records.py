"""Threads and frames as the kernel sees them, and the ways in which it hands control back to Python.

A thread's stack is one block. Everything from `locks` up to `sp` is a Slot:

    ... <- held monitors | OwnSlots | locals, operands, locals, operands ->  ...  <- Frame records
        locks            stack                                          sp        fp          stack_end
"""

from tjvm.codegen.records import Byte, Int, Long, Offset, Record, Reference
from tjvm.heap.layout import Mutator

# Why the kernel stopped. Unless it says otherwise, the instruction has had no effect and will run again.
TRAP_NAMES = (
    "returned",  # the call that Python made has returned
    "threw",  # or has thrown
    "slice",  # the time slice is used up
    "native",  # the top frame is that of a native method, the argument
    "resolve",  # the instruction refers to something unresolved
    "select",  # a table has no entry yet; the argument is the receiver's class << 32 | the method
    "catch",  # unwinding reached a HandlerRecord, the argument, whose class is unresolved
    "contended",  # another thread holds the monitor of the object at the argument
    "memory",  # the heap has no room for as many bytes as the argument says
    "overflow",  # the stack is full
    "abstract",  # the top frame is an abstract method's
    "nested arrays",  # multianewarray needs a collection on its way, so Python must do its job
)
RETURNED, THREW, SLICE, NATIVE, RESOLVE, SELECT, CATCH, CONTENDED = range(8)
MEMORY, OVERFLOW, ABSTRACT, NESTED_ARRAYS = range(8, 12)

LAP = 10_000  # calls and jumps between two looks at the poll word

# The lock half of a mark word: the owner's index above two flags.
HAS_ENTRANTS, HAS_WAITERS, LOCK_FLAGS, OWNER_SHIFT = 1, 2, 3, 2


class Context(Mutator):
    """The part of a thread's record that the kernel uses. Its PC is in its top frame."""

    fp = Long()
    stack = Long(constant=True)
    stack_end = Long(constant=True)
    locks_limit = Long(constant=True)
    budget = Long()  # the calls and jumps left in this time slice
    trap_argument = Long()
    timespec = Long(2, private=False)  # where the C library writes the time
    index = Int(constant=True)
    hash_state = Int()
    stay = Int()  # the poll word: while it is set, a spent budget is refilled with a LAP instead of trapping


class OwnSlots(Record):
    """The references that a thread holds outside its frames, each in the reference lane of a Slot."""

    _0 = Int()
    thread = Reference(private=False)
    _1 = Int()
    exception = Reference(private=False)  # set while it is being thrown
    _2 = Int()
    blocker = Reference(private=False)
    _3 = Int()
    scoped_values = Reference(private=False)


class Frame(Record):
    method = Offset()
    pc = Offset()  # up to date in callers, and in the top frame while the thread is outside the kernel
    locals = Offset()  # how far below this record they begin
    advance = Byte()  # added to the caller's PC on return: 0 runs its instruction again
    locked = Byte()  # whether leaving must release the method's monitor
    mode = Byte()  # how closely a search watches it; 0 under a call from Python


class EngineState(Record):
    real_time = Int()  # whether the kernel may read the clock itself
    # The monitor with entrants that has come free since the scheduler last looked: a reference, 0 or SEVERAL.
    released_contended = Int()
    may_barge = Int()  # whoever releases one may keep the turn, since no entrant has been passed over yet
    unparked = Int()  # the index of a thread that is still to be given its permit, or 0
    carried = Int()  # how many threads are in carriers


SEVERAL = 1
