"""The steps of one execution, ordered by what each depends on.

A set of steps is an integer with one bit for each, so joining two histories is one `or`.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tjvm.explore.model import Kind
from tjvm.explore.strategies.base import Operation

# A monitor is held from LOCK to UNLOCK, and a class from INITIALIZE to INITIALIZED.
_TAKES = frozenset({Kind.LOCK, Kind.INITIALIZE})
QUEUEING = _TAKES | {Kind.USE}


class Footprint(NamedTuple):
    reads: frozenset[int]
    writes: frozenset[int]

    @classmethod
    def of(cls, operations: Sequence[Operation]) -> Footprint:
        writes = frozenset([each.location for each in operations if each.writes and each.location])
        return cls(frozenset([each.location for each in operations if each.location]) - writes, writes)

    def commutes_with(self, other: Footprint) -> bool:
        return (
            self.writes.isdisjoint(other.writes)
            and self.writes.isdisjoint(other.reads)
            and self.reads.isdisjoint(other.writes)
        )

    def covers(self, other: Footprint) -> bool:
        return other.writes <= self.writes and other.reads <= self.reads | self.writes

    def union(self, other: Footprint) -> Footprint:
        return Footprint(self.reads | other.reads, self.writes | other.writes)


class Step(NamedTuple):
    thread: int
    operations: Sequence[Operation]
    history: int
    """This step, and all that come before it in every equivalent execution."""


class Touch(NamedTuple):
    step: int
    kind: Kind
    writes: bool


class Trace:
    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.by_thread: defaultdict[int, list[int]] = defaultdict(list)
        self.by_location: defaultdict[int, list[Touch]] = defaultdict(list)

    def history_of(self, thread: int) -> int:
        own = self.by_thread[thread]
        return self.steps[own[-1]].history if own else 0

    def append(self, thread: int, operations: Sequence[Operation], history: int) -> None:
        index = len(self.steps)
        self.steps.append(Step(thread, operations, history | 1 << index))
        self.by_thread[thread].append(index)
        for kind, location, writes in operations:
            self.by_location[location].append(Touch(index, kind, writes))

    def truncate(self, length: int) -> None:
        while len(self.steps) > length:
            step = self.steps.pop()
            self.by_thread[step.thread].pop()
            for operation in step.operations:
                self.by_location[operation.location].pop()

    def place(self, operations: Sequence[Operation], causes: int) -> tuple[int, list[int]]:
        """For a next step that cannot come before `causes`: its history, and the steps that it races with.

        It races with a step if they conflict and nothing else orders them, so they could swap places."""
        conflicts: set[int] = set()
        holders: set[int] = set()
        queued: set[int] = set()
        ordered = history = causes
        for kind, location, writes in operations:
            if not location:
                continue
            if kind in QUEUEING:
                queued.add(location)
                holders.update(self._last_taker(location))
            for index in self._conflicts(location, writes):
                earlier = self.steps[index].history
                history |= earlier
                # Nothing overtakes a release, so a step that queues races with the holder's taking.
                if location not in queued:
                    conflicts.add(index)
                    ordered |= earlier ^ 1 << index
        races = {index for index in conflicts if not ordered >> index & 1}
        races.update(index for index in holders if not causes >> index & 1)
        return history, sorted(races)

    def _conflicts(self, location: int, writes: bool) -> Iterator[int]:
        for touch in reversed(self.by_location[location]):
            if writes or touch.writes:
                yield touch.step
            if touch.writes:
                return

    def _last_taker(self, location: int) -> Iterator[int]:
        for touch in reversed(self.by_location[location]):
            if touch.kind in _TAKES:
                yield touch.step
                return

    def openers(self, race: int, thread: int, history: int) -> list[int]:
        """The threads that can begin a run in which `thread`'s next step comes before step `race`."""
        found, independent = self.overtakers(race)
        return found if history & independent else [thread, *found]

    def overtakers(self, race: int) -> tuple[list[int], int]:
        """Of the later steps that do not depend on this one: the threads that can begin them, and all of
        them."""
        found, independent = [], 0
        for index in range(race + 1, len(self.steps)):
            step = self.steps[index]
            if not step.history >> race & 1:
                if not step.history & independent:
                    found.append(step.thread)
                independent |= 1 << index
        return found, independent

    def end(self, location: int) -> int:
        """The history of the end of the thread whose life `location` shows, or 0."""
        ends = (touch.step for touch in self.by_location[location] if touch.kind is Kind.END)
        return next((self.steps[index].history for index in ends), 0)

    def follows_start(self, location: int, history: int) -> bool:
        """Whether `history` has the start of the thread whose life `location` shows. An earlier join is
        void."""
        return all(
            history >> touch.step & 1 for touch in self.by_location[location] if touch.kind is Kind.START
        )

    def permit(self, location: int) -> int:
        """The history of the unpark that lets the thread at `location` through its next park, or 0."""
        history = 0
        for touch in reversed(self.by_location[location]):
            if touch.kind in (Kind.UNPARK, Kind.INTERRUPT):
                history = self.steps[touch.step].history
            elif touch.kind in (Kind.PARK, Kind.WAKE):
                break
        return history
