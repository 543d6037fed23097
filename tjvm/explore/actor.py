"""A thread, as one execution knows it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from tjvm.classes.records import Statics
from tjvm.explore.model import KINDS, Kind
from tjvm.explore.strategies.base import Operation
from tjvm.explore.watching.records import Watch
from tjvm.threads import records

if TYPE_CHECKING:
    from tjvm.threads.thread import JavaThread

_READING = (Kind.READ, Kind.USE, Kind.YIELD, Kind.LOOP, Kind.BEGIN, Kind.WAKE)


@dataclass(slots=True, eq=False, repr=False)
class Actor:
    id: str
    number: int  # in order of starting
    thread: JavaThread
    watch: int  # the address of its Watch, which is also the location of its permit
    role: int = 0  # the same for threads that run the same kind of task
    state: int = records.RUNNABLE  # as in the thread's record, which passes to another thread once this ends
    deadline: int = 0
    blocked_at: int = 0  # the time
    own_time: int = 0  # when its last sleep ended, which may be ahead of the clock
    steps: int = 0
    last_step: int = 0  # the number of its latest, over all threads
    last_enabled: int = 0  # the latest step after which the monitor that it waits for was free
    children: int = 0
    at_point: bool = False  # its next instruction is a scheduling point, or one that it blocked in
    resumes: Kind | None = Kind.BEGIN  # how it goes on, unless it came to a point by running
    yielding: bool = False
    pauses: bool = False  # it is parked as a way of sleeping
    timed_out: bool = False  # its last wait ended, or must end, by its timeout
    clock_reads: int = 0
    polls: int = 0
    polled_at: int = 0
    last_name: str = ""
    priority: float = 0.0  # a strategy's, for whatever it likes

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
