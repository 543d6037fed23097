"""Searches every schedule, by handing out branches of the tree until none is left.

The tree depends on which accesses are scheduling points, so the search begins again whenever a new one is
seen to race. A proof is a whole pass in which nothing of the kind was learnt.
"""

import math
import uuid
from collections import deque
from concurrent.futures import Future

from tjvm.explore.schedule import Setup
from tjvm.explore.search import Search
from tjvm.explore.systematic import caveats
from tjvm.explore.systematic.branch import SearchBranch, Searched
from tjvm.explore.systematic.caveats import GAPS, Caveat
from tjvm.explore.systematic.frontier import Frontier

_LEAST_WORK, _MOST_WORK = 2_000, 30_000  # of a unit


class Prover:
    def __init__(self, search: Search, at_home: bool = False) -> None:
        """Workers make it quicker, but `at_home` it goes the same way every time."""
        self._search, self._at_home = search, at_home
        self._pending: deque[tuple[SearchBranch, Future[Searched]]] = deque()
        self._interrupted: frozenset[str] = frozenset()
        self._mixes_modes = False
        self._work = 0
        self._begin_pass()

    def _begin_pass(self) -> None:
        while self._pending:
            self._pending.pop()[1].cancel()
        self._setup: Setup = self._search.setup
        self._frontier, self._attempt = Frontier(), uuid.uuid4().hex
        self._caveats: set[Caveat] = set()
        self._joiners: set[str] = set()
        self._began_at, self._cold_work = self._work, 0

    @property
    def is_hopeless(self) -> bool:
        return not self._caveats.isdisjoint(GAPS)

    @property
    def is_finished(self) -> bool:
        return self._frontier.finished

    def run(self, work: float = math.inf) -> None:
        """Until the search is over, or about this many more steps have been taken. It may be called again."""
        search, goal = self._search, self._work + work
        if self._work == self._began_at or set(search.setup.racy) - set(self._setup.racy):
            self._begin_pass()
        while not search.over and not self.is_finished and (self._pending or self._work < goal):
            if self._work < goal:
                self._hand_out()
            search.wait([future for _, future in self._pending])
            self._take_in()
        search.crew.recall()
        for _, future in self._pending:  # what was cut short still counts
            if not (future.cancelled() or search.failure or search.crew.has_workers):
                search.absorb(future.result().batch)
        self._pending.clear()
        self._conclude()

    def _hand_out(self) -> None:
        search, crew = self._search, self._search.crew
        width = 1 if self._at_home else crew.size + (crew.size > 1)
        while len(self._pending) < width:
            allowed = search.schedules_left - sum(unit.most_schedules for unit, _ in self._pending)
            if allowed < 1 or (path := self._frontier.take()) is None:
                return
            work = min(_LEAST_WORK + (self._work - self._began_at) // 4, _MOST_WORK)
            seconds = search.seconds_left if math.isfinite(search.seconds_left) else None
            limits = work, int(min(allowed, work)), seconds
            unit = SearchBranch(
                search.start,
                self._attempt,
                self._setup,
                path,
                search.plan.preemptions,
                self._interrupted,
                self._mixes_modes,
                *limits,
            )
            self._pending.append((unit, crew.submit(unit, self._at_home)))

    def _take_in(self) -> None:
        for unit, future in list(self._pending):
            if future.done() and (unit, future) in self._pending and not self._search.failure:
                self._pending.remove((unit, future))
                self._absorb(unit, future.result())

    def _absorb(self, unit: SearchBranch, answer: Searched) -> None:
        search = self._search
        if not search.is_confirmed(answer.batch):
            return self._begin_pass()
        search.absorb(answer.batch)
        self._frontier.give_back(unit.path, answer.reached)
        self._caveats |= answer.caveats
        self._interrupted |= answer.interrupted
        self._joiners |= answer.joiners
        self._mixes_modes |= answer.mixes_modes
        self._work += answer.work
        self._cold_work += answer.cold_work
        if answer.learnt:
            search.learn(answer.learnt)
        is_cold = (
            2 * self._cold_work > self._work - self._began_at and search.setup.chores != self._setup.chores
        )
        is_outdated = search.setup.racy != self._setup.racy or self._joiners & self._interrupted
        if is_outdated or self._mixes_modes != unit.mixes_modes or (is_cold and not self.is_finished):
            self._begin_pass()

    def _conclude(self) -> None:
        search, found = self._search, self._caveats
        coverage = search.coverage
        coverage.notes = tuple(caveats.gaps(found))
        if search.worst and not search.outcomes:
            coverage.notes = ()
            return
        if not self.is_finished or self.is_hopeless or Caveat.STOPPED in found:
            return
        coverage.notes = (caveats.assumptions(found, search.crew.station.job.options),)
        if Caveat.BOUND in found:
            coverage.preemptions = search.plan.preemptions
        else:
            coverage.exhaustive = True
