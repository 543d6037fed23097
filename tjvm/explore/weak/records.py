"""What weak memory adds to the watching interpreter's shadow. It hangs on cells, and is forgotten with
them."""

from tjvm.codegen.records import Byte, Int, Long, Offset, Record
from tjvm.explore.watching.records import CLOCK_WIDTH
from tjvm.heap.region import KB, SEARCH_STATE

WEAK_READ = 27  # the trap before a read that has more than one write to see

QUESTION = SEARCH_STATE + 2 * KB
# Keys of cells that shadow no variable.
TOTAL_ORDER = QUESTION + 64  # its clock holds all volatile accesses and full fences; its history, the fences
FINAL_READS = QUESTION + 72
FLUSHED = QUESTION + 80  # its clock holds what came before a volatile write or a full fence


class Question(Record):
    """Lies at QUESTION."""

    holder = Long()
    offset = Long()
    answer = Long()  # the Version that the read is to see; 0 until that has been chosen
    order = Byte()


class Version(Record):
    """A value that a variable has had. `Cell.history` leads to the newest."""

    older = Long()
    value = Long()
    step = Int()  # of the write
    time = Int()
    size = Int()
    is_settled = Byte()  # a volatile access wrote it or saw it, so no later volatile read sees an older one
    seen = Int(CLOCK_WIDTH, private=False)
    """When each thread wrote it or first read it coherently, or 0. What comes after that sees nothing
    older."""
    released = Int(CLOCK_WIDTH, private=False)
    """Once it has been overwritten: what reading it acquires."""


class Mark(Record):
    """A moment in one thread. `Cell.history` of an object leads to the end of its constructor, its freeze."""

    older = Long()
    time = Int()
    number = Int()


class Fence(Mark):
    clock = Int(CLOCK_WIDTH, private=False)  # all that the total order has before it


class FinalRead(Mark):
    """A read of a reference from an object that was published without ordering. The field may be final."""

    frozen = Int()  # the time of the object's freeze
    shape = Offset()
    offset = Long()
