"""A unit of a complete search: part of one branch of the tree, searched on any station."""

import functools
from dataclasses import dataclass
from typing import NamedTuple

from tjvm.explore.job import Start, Station
from tjvm.explore.model import Batch, Ending, Execution
from tjvm.explore.schedule import Setup
from tjvm.explore.systematic.caveats import Caveat
from tjvm.explore.systematic.descent import Descent
from tjvm.explore.systematic.fork import Waypoint
from tjvm.explore.systematic.lens import JavaLens
from tjvm.explore.systematic.memo import Memo
from tjvm.explore.tally import Tally

# Work is counted in steps, not seconds, so that a search goes the same way every time.
_WORK_PER_EXECUTION = 10
_WORK_PER_CHORE = 50
_WORK_PER_COLD_EXECUTION = 100
_WORK_PER_FINGERPRINT = 3


@functools.lru_cache(maxsize=1)
def _memo_of(attempt: str) -> Memo:
    """It serves all the units of a pass that come to this process."""
    return Memo()


class Searched(NamedTuple):
    batch: Batch
    reached: tuple[Waypoint, ...]
    work: int
    cold_work: int  # the part of it that a warm-up with `learnt` would have saved
    learnt: Setup | None  # None if nothing new
    interrupted: frozenset[str]
    joiners: frozenset[str]
    mixes_modes: bool
    caveats: frozenset[Caveat]


@dataclass(frozen=True)
class SearchBranch:
    start: Start
    attempt: str  # tells one pass of one search from all others
    setup: Setup
    path: tuple[Waypoint, ...]
    preemptions: int | None
    interrupted: frozenset[str]
    mixes_modes: bool
    work: int
    most_schedules: int
    seconds: float | None

    def run(self, station: Station) -> Searched:
        station.enter(self.start)
        session = station.session
        rig = session.runner.rig
        lens = JavaLens(rig, self.interrupted, self.mixes_modes)
        descent, tally = Descent(lens, _memo_of(self.attempt), self.path, self.preemptions), Tally(rig)
        done, work, cold_work = set(self.setup.chores), 0, 0
        is_settled = False

        def go_on(execution: Execution) -> bool:
            nonlocal work, cold_work, is_settled
            is_settled = False
            if execution.ending is Ending.ABANDONED and not descent.dropped:
                return False
            descent.finish()
            lens.review(rig.control)
            tally.add(lambda: execution, bool(execution.races))
            if chores := rig.chores.noticed.keys() - done:
                cold_work += _WORK_PER_COLD_EXECUTION + _WORK_PER_CHORE * len(chores)
            work += execution.steps - execution.schedule.solo + _WORK_PER_EXECUTION
            work += _WORK_PER_FINGERPRINT * lens.states.fingerprints_taken
            lens.states.fingerprints_taken = 0
            is_spent = work + cold_work >= self.work or tally.schedules >= self.most_schedules
            has_news = lens.joiners & lens.interrupted or lens.mixes_modes != self.mixes_modes
            is_outdated = has_news or session.setup.racy != self.setup.racy
            is_settled = bool(is_spent or is_outdated or tally.failure or not descent.advance())
            return not is_settled

        session.repeat(descent, go_on, self.setup, self.seconds)
        flags = {Caveat.STOPPED: not is_settled, Caveat.CUT: descent.cut, Caveat.BOUND: descent.limited}
        return Searched(
            tally.batch(),
            descent.reached() if is_settled else (),
            work + cold_work,
            cold_work,
            None if session.setup == self.setup else session.setup,
            frozenset(lens.interrupted),
            frozenset(lens.joiners),
            lens.mixes_modes,
            frozenset(lens.caveats | {caveat for caveat, applies in flags.items() if applies}),
        )
