"""Blocking is data: what a thread waits for is in its record, never in a suspended Python frame."""

from tjvm.codegen.records import Byte, Long
from tjvm.engine.records import Context
from tjvm.heap.layout import MUTATOR_SIZE

STATE_NAMES = (
    "unused",
    "runnable",
    "monitor",
    "wait",
    "initialization",
    "references",
    "park",
    "sleep",
    "outside",
    "carried",
)
UNUSED, RUNNABLE = 0, 1
# A thread in one of these states stands in the queue of its blocker object.
QUEUED = ENTERING, WAITING, AWAITING_CLASS, AWAITING_REFERENCES = 2, 3, 4, 5
PARKED, SLEEPING = 6, 7
# A thread in one of these comes back by itself: it waits for the operating system, or runs in a carrier.
AWAY = OUTSIDE, CARRIED = 8, 9

# A native that blocks runs again when its thread wakes, and learns from `phase` how far it had come.
BEGINNING, BLOCKED, NOTIFIED = range(3)


class ThreadRecord(Context):
    deadline = Long()  # on the scheduler's clock; 0 for none
    ticket = Long()  # orders the threads in a queue
    state = Byte()
    phase = Byte()
    permit = Byte()  # LockSupport's
    daemon = Byte()
    service = Byte()  # works for the VM or the library: its waiting and its timers are no sign of life


assert ThreadRecord.SIZE <= MUTATOR_SIZE
