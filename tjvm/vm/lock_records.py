"""The notes that `lock_log` leaves for the narrator, who reads and clears them at every trap."""

from tjvm.codegen.records import Int, Long, Offset, Record, Reference
from tjvm.heap.region import SEARCH_SCRATCH

LOG = SEARCH_SCRATCH.start  # a traced run does not search
TAKEN, FREED, NOTIFIED_NOBODY, CALLED = range(4)


class LockLog(Record):
    count = Long()
    explicit_lock = Offset()  # the class ReentrantLock


class LockNote(Record):
    method = Offset()  # the program's
    pc = Offset()
    callee = Offset()  # for CALLED
    lock = Reference()
    kind = Int()
    detail = Int()  # whether the thread holds the monitor besides, or whether the call succeeded


NOTES = LOG + LockLog.SIZE
