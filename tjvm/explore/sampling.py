"""Searching by numbered random schedules, shared out in ranges.

A schedule depends only on the seed, its number and what the session had learnt. So answers are taken in order
of number, and those that began before a lesson was learnt are asked for again. Then one seed finds one bug,
however many processes take part.
"""

import math
import time
from collections import deque
from concurrent.futures import Future
from dataclasses import dataclass, replace
from typing import NamedTuple

from tjvm.explore.job import Start, Station
from tjvm.explore.model import Batch
from tjvm.explore.schedule import Schedule, Setup
from tjvm.explore.search import Search

_SECONDS_PER_UNIT = 0.2


class Sampled(NamedTuple):
    batch: Batch
    seconds: float
    learnt: Setup | None  # None if nothing new


@dataclass(frozen=True)
class Sample:
    start: Start
    strategy: str
    seed: int
    first: int
    count: int
    seconds: float | None
    prefix: Schedule

    def run(self, station: Station) -> Sampled:
        station.enter(self.start)
        session, began = station.session, time.monotonic()
        numbers = range(self.first, self.first + self.count)
        batch = session.search(self.strategy, self.seed, numbers, self.seconds, self.prefix)
        learnt = None if session.setup == self.prefix.setup else session.setup
        return Sampled(batch, time.monotonic() - began, learnt)


class Sampler:
    def __init__(self, search: Search, strategy: str) -> None:
        self._search, self._strategy = search, strategy
        self._prefix = search.plan.prefix
        self._pending: deque[tuple[Sample, Future[Sampled]]] = deque()
        self._done = 0  # every schedule before this number has been absorbed
        self._unit_size = 4

    def run(self, schedules: float = math.inf) -> None:
        """Until the search is over, or about this many more schedules have run. It may be called again."""
        search, goal = self._search, self._done + schedules
        if self._done:  # another way of searching may have learnt more
            self._prefix = replace(self._prefix, setup=search.setup)
        while not search.over and self._done < goal:
            self._hand_out(min(goal, self._done + search.schedules_left))
            search.wait([future for _, future in self._pending if not future.done()])
            while self._pending and self._pending[0][1].done() and not search.failure:
                self._take_in()
        search.crew.recall()
        while self._pending and not search.failure:  # what was cut short, or overtook it, still counts
            _, future = self._pending.popleft()
            if not future.cancelled():
                search.absorb(future.result().batch)
        self._pending.clear()

    def _hand_out(self, limit: float) -> None:
        search, crew = self._search, self._search.crew
        wanted = crew.size + (crew.size > 1) - sum(not future.done() for _, future in self._pending)
        for _ in range(wanted):
            first = self._pending[-1][0].first + self._pending[-1][0].count if self._pending else self._done
            if (count := int(min(self._unit_size, limit - first))) <= 0:
                break
            seconds = search.seconds_left if math.isfinite(search.seconds_left) else None
            unit = Sample(search.start, self._strategy, search.plan.seed, first, count, seconds, self._prefix)
            self._pending.append((unit, crew.submit(unit)))

    def _take_in(self) -> None:
        unit, future = self._pending.popleft()
        batch, seconds, learnt = future.result()
        if not self._search.is_confirmed(batch):
            return self._forget_pending()
        self._search.absorb(batch)
        self._done = unit.first + unit.count
        fitting = int(batch.schedules * _SECONDS_PER_UNIT / max(seconds, 1e-6))
        self._unit_size = max(1, min(fitting, 4 * self._unit_size))
        if learnt:
            self._search.learn(learnt)
            self._prefix = replace(self._prefix, setup=self._search.setup)
            self._forget_pending()

    def _forget_pending(self) -> None:
        while self._pending:
            self._pending.pop()[1].cancel()
