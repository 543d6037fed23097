"""Spin loops: a thread that is back where it was, having changed nothing, need not go round again.

Cutting such a lap out of an execution leaves an execution that does the same. So a thread stops for good
after one lap. If what it saw has changed by the time the others are done, the execution is dropped, because
the search also has the one in which the thread looked later. If not, the thread really is stuck.
"""

from collections.abc import Collection, Hashable, Sequence
from typing import NamedTuple

from tjvm.explore.model import Kind
from tjvm.explore.systematic.trace import Trace

# A write can be part of a lap, since a thread's state counts those that changed something.
_IDLE = frozenset(
    {Kind.READ, Kind.WRITE, Kind.UPDATE, Kind.LOCK, Kind.UNLOCK, Kind.YIELD, Kind.LOOP, Kind.SLEEP, Kind.WAKE}
)


class Lap(NamedTuple):
    steps: Sequence[int]
    states: Collection[Hashable]
    is_passing: bool  # it went round on a stale value, and must see a newer one in the end


def is_idle(trace: Trace, steps: Sequence[int]) -> bool:
    """Whether other threads could do all that they did if these steps were cut out."""
    held: set[int] = set()
    for index in steps:
        for kind, location, _ in trace.steps[index].operations:
            if kind not in _IDLE or (kind is Kind.UNLOCK and location not in held):
                return False
            if kind in (Kind.LOCK, Kind.UNLOCK):
                held ^= {location}
    return not held


def has_news(trace: Trace, laps: Collection[Lap]) -> bool:
    """Whether a step outside the laps has written to something since one of them looked at it."""
    idle = {index for lap in laps for index in lap.steps}
    return any(
        touch.writes and touch.step > index and touch.step not in idle
        for index in idle
        for operation in trace.steps[index].operations
        if operation.location
        for touch in trace.by_location[operation.location]
    )
