"""Virtual time, and when a sleep or a timeout may end.

Programs are seldom right for every timing, and need not be: one that waits a minute for a short task is fine.
So a short sleep, which promises nothing, may end at any moment, but a timeout only when nothing else can.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from tjvm.explore.actor import Actor
from tjvm.explore.watching.records import Search
from tjvm.threads.records import SLEEPING
from tjvm.threads.strategy import VirtualClock

START = 10**12  # later than anything before the snapshot
_STEP = _TICK = 1000
_LONG_SLEEP = 5 * 10**9  # one of these is meant to be interrupted, or to outlast the rest of the program
LONGEST_PAUSE = 10**7  # parking for longer is more likely a timeout than a sleep
_FOREVER = 2**63
_READS_PER_DOUBLING = 64
FREE_POLLS = (
    8  # readings of the clock, with no write between them, before the thread counts as waiting for it
)


@dataclass(slots=True)
class StepClock:
    """It depends on how many steps were taken, never on where the strategy was asked."""

    _search: Search
    skipped: int = START
    is_virtual: bool = True

    def now(self) -> int:
        return self.skipped + _STEP * self._search.steps

    def since_epoch(self) -> int:
        return VirtualClock.EPOCH + self.now()

    def skip_to(self, moment: int) -> None:
        self.skipped += max(moment - self.now(), 0)

    def read_by(self, actor: Actor, timed: Sequence[Actor], hurry: bool) -> None:
        """Time passes faster for a thread that keeps looking at it, but only in a `hurry` ends a timeout."""
        doublings = max(actor.polls - FREE_POLLS, actor.clock_reads // _READS_PER_DOUBLING, 0)
        wanted = self.now() + (_TICK << min(doublings, 20))
        self.skip_to(
            max(wanted if hurry else min(wanted, horizon(timed)), actor.own_time, self.now() + _TICK)
        )


def is_short_sleep(actor: Actor) -> bool:
    return actor.pauses or (actor.state == SLEEPING and actor.deadline - actor.blocked_at < _LONG_SLEEP)


def horizon(timed: Sequence[Actor]) -> int:
    """How far time may be hurried: through a quarter of any timeout that is running."""
    limits = (a.blocked_at + (a.deadline - a.blocked_at) // 4 for a in timed if not is_short_sleep(a))
    return min(limits, default=_FOREVER)


def may_wake(timed: Sequence[Actor], now: int) -> list[Actor]:
    limit = horizon(timed)
    return [a for a in timed if a.deadline <= now or (a.deadline <= limit and is_short_sleep(a))]
