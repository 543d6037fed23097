"""A schedule: every choice of one execution, as plain data.

Between turns, each thread stands just before a *scheduling point*: an operation that another thread could
notice. A *step* performs that operation and runs on until the thread's next point, or it blocks or ends.
"""

from dataclasses import dataclass
from typing import NamedTuple

MAIN = "0"
"""A thread's id is the same in every schedule: the second thread that "0.1" starts is "0.1.2"."""

UNTIL_BLOCKED = 1 << 40


class Turn(NamedTuple):
    thread: str
    steps: int
    """UNTIL_BLOCKED for as many as the thread can take before it blocks, yields or ends."""


class Site(NamedTuple):
    """An instruction, named so that another process can find it."""

    class_name: str
    method: str
    descriptor: str
    bci: int


class Chore(NamedTuple):
    """A piece of loading, linking or library initialisation that is done once, before the snapshot."""

    kind: str
    site: Site


@dataclass(frozen=True)
class Setup:
    """What a session had learnt when it ran a schedule. Steps are counted alike only under the same setup."""

    chores: tuple[Chore, ...] = ()
    racy: tuple[Site, ...] = ()
    """Plain accesses that have been seen to race, and so are scheduling points."""
    length: int = 0
    """A power of two that the steps after the second thread's start have not exceeded."""


@dataclass(frozen=True)
class Schedule:
    """Any edit of one still runs. A turn whose thread cannot go on is cut short or skipped. After the last
    turn, each thread runs until it blocks or yields, and the next in order of starting takes over."""

    turns: tuple[Turn, ...] = ()
    picks: tuple[int, ...] = ()
    """The other choices: whom `notify` wakes, and which write a weak read sees. 0 if they run out."""
    setup: Setup | None = None
    """None for whatever the session has now."""
    solo: int = 0
    """The steps before the second thread started. If getting there takes more or fewer another time, as it
    may with another class path, the first turn changes by as much."""

    @property
    def begins_solo(self) -> bool:
        """Whether its first turn lasts at least until the second thread starts."""
        return bool(self.turns) and self.turns[0].thread == MAIN and 0 < self.solo <= self.turns[0].steps
