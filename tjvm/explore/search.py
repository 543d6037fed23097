"""A search in progress: its budget, how much it has covered, and the worst thing that it has found."""

import math
import time
from collections.abc import Callable, Collection, Hashable
from concurrent import futures
from dataclasses import dataclass, field
from typing import Any

from tjvm.explore.crew import Crew
from tjvm.explore.job import Start
from tjvm.explore.model import Batch, Execution, Outcome
from tjvm.explore.schedule import Schedule, Setup
from tjvm.explore.shrink import symptom
from tjvm.explore.tally import merge_outcomes

DEFAULT_SECONDS = 10.0
# A race is a bug, but the crash or deadlock that it causes explains more, so the search goes on a little.
SCHEDULES_PAST_A_RACE = 3000
SECONDS_PAST_A_RACE = 3.0
MOST_OUTCOMES = 1000
_TICK = 0.1


@dataclass(frozen=True)
class Plan:
    strategy: str = "auto"
    seed: int = 0
    seconds: float | None = DEFAULT_SECONDS
    schedules: int | None = None
    prefix: Schedule = field(default_factory=Schedule)
    """Every schedule begins with this."""
    preemptions: int | None = None
    """A complete search leaves out the schedules with more than this many."""


@dataclass
class Coverage:
    """How much was searched."""

    schedules: int = 0
    seconds: float = 0.0
    steps: int = 0
    bounded: int = 0  # how many schedules hit the step bound
    most_threads: int = 0
    exhaustive: bool = False
    preemptions: int | None = None  # every schedule with at most this many was covered
    interrupted: bool = False
    refusals: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    """Sentences for the report, on what the search assumed or left out."""


class Search:
    """A way of searching submits units to `crew`, waits through `wait`, and gives each batch to `absorb`."""

    def __init__(
        self,
        crew: Crew,
        plan: Plan,
        start: Start | None = None,
        progress: Callable[[Search], None] | None = None,
    ) -> None:
        self.crew, self.plan, self.start = crew, plan, start or crew.station.job.start
        self.coverage = Coverage()
        self.failure: Execution | None = None
        self.race: Execution | None = None
        self.outcomes: dict[Hashable, Outcome] = {}
        self.setup = plan.prefix.setup or Setup()
        """All that its stations have learnt."""
        self._progress = progress
        self._began = time.monotonic()
        self._deadline = self._began + (math.inf if plan.seconds is None else plan.seconds)
        self._most_schedules = math.inf if plan.schedules is None else plan.schedules

    @property
    def worst(self) -> Execution | None:
        return self.failure or self.race

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._deadline - time.monotonic())

    @property
    def schedules_left(self) -> float:
        return self._most_schedules - self.coverage.schedules

    @property
    def over(self) -> bool:
        done = self.failure or self.coverage.exhaustive or self.coverage.interrupted
        done = done or len(self.outcomes) >= MOST_OUTCOMES
        return bool(done or self.seconds_left <= 0 or self.schedules_left <= 0)

    def stop(self) -> None:
        """From any thread or a signal handler: end soon, with the result so far."""
        self.coverage.interrupted = True

    def wait(self, pending: Collection[futures.Future[Any]]) -> None:
        """Until one of them is done, or it is time to look at `over` again."""
        futures.wait(pending, _TICK, futures.FIRST_COMPLETED)
        self.crew.hire()
        self.coverage.seconds = time.monotonic() - self._began
        if self._progress:
            self._progress(self)

    def learn(self, setup: Setup) -> None:
        known = self.setup
        chores, racy = dict.fromkeys(known.chores + setup.chores), dict.fromkeys(known.racy + setup.racy)
        self.setup = Setup(tuple(chores), tuple(racy), max(known.length, setup.length))

    def is_confirmed(self, batch: Batch) -> bool:
        """A worker may lack some input that the program reads, and that is no bug of the program's."""
        crew = self.crew
        if not (batch.failure and crew.has_workers):
            return True
        crew.recall()
        crew.station.enter(self.start)
        if symptom(crew.station.session.run(batch.failure.schedule)) == symptom(batch.failure):
            return True
        crew.warn("a schedule failed on a worker but not here, so the search goes on without workers")
        crew.dismiss_workers()
        return False

    def absorb(self, batch: Batch) -> None:
        coverage = self.coverage
        coverage.schedules += batch.schedules
        coverage.steps += batch.steps
        coverage.bounded += batch.bounded
        coverage.most_threads = max(coverage.most_threads, batch.most_threads)
        coverage.refusals = tuple(dict.fromkeys(coverage.refusals + batch.refusals))
        coverage.seconds = time.monotonic() - self._began
        self.failure = self.failure or batch.failure
        merge_outcomes(self.outcomes, batch.outcomes)
        is_first_race, self.race = batch.race and not self.race, self.race or batch.race
        if is_first_race and not self.crew.station.job.options.outcomes:
            self._most_schedules = min(self._most_schedules, coverage.schedules + SCHEDULES_PAST_A_RACE)
            self._deadline = min(self._deadline, time.monotonic() + SECONDS_PAST_A_RACE)
