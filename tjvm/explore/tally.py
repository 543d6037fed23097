"""Adds executions up into a batch."""

from collections.abc import Callable, Hashable, Iterable
from typing import TYPE_CHECKING

from tjvm.explore.model import Batch, Ending, Execution, Outcome, Verdict
from tjvm.explore.shrink import symptom, weight

if TYPE_CHECKING:
    from tjvm.explore.rig import Rig


def result_of(execution: Execution) -> Hashable:
    """What two executions share if they have the same outcome. A race in itself changes nothing."""
    failure = symptom(execution) if execution.failed else None
    return execution.output, execution.exit_status, failure


def merge_outcomes(known: dict[Hashable, Outcome], more: Iterable[Outcome]) -> None:
    for execution, count in more:
        if earlier := known.get(result := result_of(execution)):
            execution, count = min(earlier.execution, execution, key=weight), count + earlier.schedules
        known[result] = Outcome(execution, count)


class Tally:
    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self.schedules = self._steps = self._bounded = self._most_threads = 0
        self.failure: Execution | None = None
        self.race: Execution | None = None
        self._outcomes: dict[Hashable, Outcome] = {}

    def add(self, execution: Callable[[], Execution], has_races: bool) -> None:
        """The one that the rig has just run. It is described only if it is to be kept."""
        control, options = self._rig.control, self._rig.options
        self.schedules += 1
        self._steps += control.steps
        self._bounded += control.ending is Ending.STEP_BOUND
        self._most_threads = max(self._most_threads, len(control.actors))
        if options.outcomes and control.ending not in (Ending.ABANDONED, Ending.STEP_BOUND):
            merge_outcomes(self._outcomes, [Outcome(execution(), 1)])
        if control.verdict is not Verdict.OK:
            self.failure = None if options.outcomes else execution()
        elif has_races and options.races and not self.race:
            self.race = execution()

    def batch(self) -> Batch:
        counts = self.schedules, self._steps, self._bounded, self._most_threads
        refusals = tuple(self._rig.sandbox.refusals)
        return Batch(*counts, self.failure, self.race, refusals, tuple(self._outcomes.values()))
