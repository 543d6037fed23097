"""A point at which the search chooses, as one search holds it and as it travels between processes."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from tjvm.explore.systematic.memo import Deed, Fingerprint
from tjvm.explore.systematic.spins import Lap
from tjvm.explore.systematic.trace import Footprint

NOTHING = Footprint(frozenset(), frozenset())


class Branch(NamedTuple):
    """A thread that is searched from a fork, and what its step touches there, if all of that is known."""

    thread: int
    footprint: Footprint | None


class Waypoint(NamedTuple):
    """A fork as plain data. Threads go by `Actor.number`."""

    thread: int
    picks: tuple[int, ...]
    counts: tuple[int, ...]  # how many answers each pick has
    footprint: Footprint
    earlier: tuple[Branch, ...]
    wanted: tuple[int, ...]


@dataclass(slots=True)
class Fork:
    """The state between two steps, and the step that the present execution takes from it."""

    position: int  # `Control.steps` here
    ready: list[int] = field(default_factory=list)
    """The threads worth running: enabled, not spinning, and not about to block."""
    causes: dict[int, int] = field(default_factory=dict)
    """For each enabled thread, the steps that its next one cannot come before."""
    joins: dict[int, int] = field(default_factory=dict)
    """For each thread that is about to finish a join, the location of the life that it waited for."""
    laps: dict[int, Lap] = field(default_factory=dict)
    """Of the threads that are spinning."""
    floor: int = 0
    """No step before this one can be overtaken."""
    asleep: dict[int, Footprint] = field(default_factory=dict)
    """Threads whose next step was searched further up, and has commuted with every step since."""
    preemptions: int = 0
    running: int | None = None
    """The thread that it would be a pre-emption to leave."""
    thread: int = -1
    state: Hashable = None  # of `thread`, before its step
    picks: list[int] = field(default_factory=list)
    counts: list[int] = field(default_factory=list)
    footprint: Footprint = NOTHING  # of `thread`'s step, under all picks so far
    earlier: dict[int, Footprint | None] = field(default_factory=dict)
    wanted: set[int] = field(default_factory=set)
    """Every thread that has to be searched from here, whether or not it has been."""
    fingerprint: Fingerprint | None = None
    future: set[Deed] = field(default_factory=set)
    """All that has been done from here on, in any execution."""
    leans_on: float = math.inf
    """The earliest fork at which a lap began that was cut out from here on."""

    def next_picks(self, fixed: int = 0) -> bool:
        """Turn to the same step with other answers, keeping the first few. False if there are no more."""
        while len(self.picks) > fixed:
            pick, count = self.picks.pop(), self.counts.pop()
            if pick + 1 < count:
                self.picks.append(pick + 1)
                self.counts.append(count)
                return True
        return False

    def next_thread(self) -> bool:
        self.earlier[self.thread] = self.footprint
        self.thread, self.footprint = min(self.wanted - self.earlier.keys(), default=-1), NOTHING
        return self.thread >= 0

    def sleepers_after(self, step: Footprint) -> dict[int, Footprint]:
        if not (self.asleep or self.earlier):
            return self.asleep
        known = self.asleep | self.earlier
        return {thread: each for thread, each in known.items() if each and each.commutes_with(step)}

    def waypoint(self) -> Waypoint:
        earlier = tuple(map(Branch._make, self.earlier.items()))
        picks, counts, wanted = tuple(self.picks), tuple(self.counts), tuple(sorted(self.wanted))
        return Waypoint(self.thread, picks, counts, self.footprint, earlier, wanted)
