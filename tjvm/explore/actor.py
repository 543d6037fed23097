"""A thread, as one execution knows it."""

from typing import TYPE_CHECKING

from tjvm.classes.records import Statics
from tjvm.explore.model import KINDS, Kind
from tjvm.explore.strategies.base import Operation
from tjvm.explore.watching.records import Watch, watch_address
from tjvm.threads import records

if TYPE_CHECKING:
    from tjvm.threads.thread import JavaThread

_READING = (Kind.READ, Kind.USE, Kind.YIELD, Kind.LOOP, Kind.BEGIN, Kind.WAKE)


class Actor:
    # What follows has these values until it is assigned, which makes a new actor cheap.
    state = records.RUNNABLE  # as in the thread's record, which another thread may have once this one ends
    deadline = 0
    blocked_at = 0  # the time
    own_time = 0  # when its last sleep ended, which may be ahead of the clock
    steps = 0
    last_step = 0  # the number of its latest, over all threads
    last_enabled = 0  # the latest step after which the monitor that it waits for was free
    children = 0
    at_point = False  # its next instruction is a scheduling point, or one that it blocked in
    resumes: Kind | None = (
        Kind.BEGIN
    )  # how it goes on, unless it stands at a point that it came to by running
    yielding = False
    timed_out = False  # its last wait ended, or must end, by its timeout
    clock_reads = polls = polled_at = 0
    last_name = ""
    priority = 0.0  # a strategy's, for whatever it likes

    def __init__(self, id_: str, number: int, thread: JavaThread, role: int = 0) -> None:
        self.id = id_
        self.number = number  # in order of starting
        self.thread = thread
        self.role = role  # the same for threads that run the same kind of task
        self.watch = watch_address(thread.index)  # also the location of its permit

    def __repr__(self) -> str:
        return self.id

    @property
    def ended(self) -> bool:
        return self.state == records.UNUSED

    @property
    def name(self) -> str:
        return self.last_name if self.ended else self.thread.name

    @property
    def changes(self) -> int:
        """How many of its writes have changed a value."""
        return Watch.changes.read(self.thread.views, self.watch)

    @property
    def pending(self) -> Operation:
        """What its next step begins with."""
        thread = self.thread
        if self.state == records.ENTERING or self.state == records.WAITING:
            return Operation(Kind.LOCK, thread.blocker_address, True)
        if self.state == records.AWAITING_CLASS and (mirror := thread.blocker):
            return Operation(
                Kind.INITIALIZE, mirror.reflected.statics_object.address + Statics.state.offset, True
            )
        if self.resumes:
            return Operation(self.resumes, self.watch, self.resumes is Kind.WAKE)
        kind = KINDS[Watch.kind.read(thread.views, self.watch)]
        return Operation(kind, Watch.location.read(thread.views, self.watch), kind not in _READING)
