"""Runs executions, and learns from each what makes the next ones quicker and finer."""

import functools
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from tjvm.explore import strategies
from tjvm.explore.control import Control
from tjvm.explore.model import Batch, Ending, Execution
from tjvm.explore.outcome import execution_of
from tjvm.explore.races import RawRace
from tjvm.explore.rig import Errand, Rig, Saved
from tjvm.explore.schedule import Chore, Schedule, Setup
from tjvm.explore.strategies.base import Strategy
from tjvm.explore.strategies.following import Following
from tjvm.explore.tally import Tally
from tjvm.explore.warmup import Warmup
from tjvm.explore.watching.records import Watch

_STEPS_WORTH_A_STOP = 8


class Shortcut(NamedTuple):
    """A moment up to which executions are the same, such as the start of the second thread."""

    saved: Saved
    control: Control


class Runner:
    def __init__(self, rig: Rig) -> None:
        self.rig, self.warmup = rig, Warmup(rig)
        self.setup = Setup()
        self.is_stopping = False
        self._prepared: Setup | None = None
        self._shortcut: Shortcut | None = None
        self._known: tuple[tuple[Chore, ...], set[Chore]] = (), set()  # the same chores, for looking up

    def stop(self) -> None:
        """From any thread."""
        self.is_stopping = True
        if control := getattr(self.rig, "control", None):
            control.ending = control.ending or Ending.ABANDONED

    async def enter(self, entry: Errand) -> None:
        chores = self._with_noticed_chores(self.setup).chores
        self._prepared, self.setup = None, Setup()
        await self.warmup.enter(entry, chores)

    async def _prepare(self, setup: Setup) -> None:
        if setup is not self._prepared:
            await self.warmup.prepare(setup.chores)
            assert self.warmup.start
            await self.rig.restore(self.warmup.start)
            self.rig.races.use(setup.racy)
            self._prepared = setup

    async def begin(self, strategy: Strategy, setup: Setup, record: bool = False) -> None:
        """Go to the start of an execution."""
        await self._prepare(setup)
        assert self.warmup.start
        await self.rig.restore(self.warmup.start)
        self.rig.chores.noticed.clear()
        self._shortcut = None
        self.rig.begin(setup, strategy, record)

    async def _follow(
        self, schedule: Schedule, setup: Setup, then: Strategy | None = None, record: bool = False
    ) -> list[RawRace]:
        strategy = Following(schedule, then)
        if schedule.begins_solo and not record:
            return await self._sample(strategy, setup)
        await self.begin(strategy, setup, record)
        return await self._play()

    async def _sample(
        self, strategy: Strategy, setup: Setup, stops: list[Shortcut] | None = None
    ) -> list[RawRace]:
        rig, shortcut = self.rig, self._shortcut if setup is self._prepared else None
        if shortcut and shortcut.control.strategy.follows_steps == strategy.follows_steps:
            await rig.restore(shortcut.saved)
            rig.chores.noticed.clear()
            rig.recording = None
            rig.direct(control := shortcut.control.copy())
            control.strategy = strategy
            strategy.begin(control)
            return await self._play(stops)
        await self.begin(strategy, setup)
        rig.hooks.after_second_start = self._take_shortcut
        try:
            return await self._play(stops)
        finally:
            rig.hooks.after_second_start = None

    def _take_shortcut(self) -> None:
        rig = self.rig
        if rig.can_save:
            rig.control.count_steps()
            control = rig.control.copy()
            control.is_mid_step = True
            watches = (range(actor.watch, actor.watch + Watch.SIZE) for actor in control.actors)
            rig.snapshots.track_writes()
            self._shortcut = Shortcut(rig.save(*watches), control)

    async def _play(self, stops: list[Shortcut] | None = None) -> list[RawRace]:
        """Where the strategy pauses, a copy of the execution is added to `stops`."""
        rig, strategy = self.rig, self.rig.control.strategy
        if self.is_stopping:
            rig.control.end(Ending.ABANDONED)
        await rig.turns.play(rig.control)
        if stops is not None and rig.control.steps == strategy.pause_at and not rig.control.ending:
            if rig.can_save and not rig.chores.noticed:  # after linking, a copy takes much longer
                stops.append(Shortcut(rig.save_midway(), rig.control.copy()))
            strategy.pause_at = None
            await rig.turns.play(rig.control)
        rig.control.end(Ending.ABANDONED)
        return list(rig.races.found()) if rig.search.race_count else []

    def _with_noticed_chores(self, setup: Setup) -> Setup:
        if setup.chores is not self._known[0]:
            self._known = setup.chores, set(setup.chores)
        fresh = [chore for chore in self.rig.chores.noticed if chore not in self._known[1]]
        return replace(setup, chores=(*setup.chores, *fresh)) if fresh else setup

    def _learn(self) -> None:
        setup, control = self._with_noticed_chores(self.setup), self.rig.control
        steps = control.solo_steps and control.steps - control.solo_steps
        new = self.rig.races.new_sites() if self.rig.search.race_count else ()
        if sites := [each for each in new if each not in setup.racy]:
            setup = replace(setup, racy=(*setup.racy, *dict.fromkeys(sites)))
        if steps > setup.length:
            setup = replace(setup, length=1 << (steps - 1).bit_length())
        self.setup = setup

    async def _warmed(self, found: Execution) -> Execution:
        """The same failure with its chores done first, since shrinking will run it many times."""
        setup = found.schedule.setup
        assert setup
        if setup.chores == self.setup.chores:
            return found
        again = await self.run(replace(found.schedule, setup=replace(setup, chores=self.setup.chores)))
        return again if again.verdict == found.verdict else found

    async def run(self, schedule: Schedule, record: bool = False) -> Execution:
        races = await self._follow(schedule, schedule.setup or self.setup, record=record)
        return execution_of(self.rig, races)

    async def repeat(self, strategy: Strategy, go_on: Callable[[Execution], bool], setup: Setup) -> None:
        self.setup = setup = self._prepared if self._prepared and setup == self._prepared else setup
        rig, stops = self.rig, list[Shortcut]()
        while not self.is_stopping:
            goal = strategy.repeats_until()
            while stops and stops[-1].control.steps > goal:
                stops.pop()
            since = stops[-1].control.steps if stops else goal and rig.control.solo_steps
            strategy.pause_at = (since + goal) // 2 if goal - since > _STEPS_WORTH_A_STOP else None
            if stops:
                await rig.resume(*stops[-1])
                rig.chores.noticed.clear()
                strategy.begin(rig.control)
            races = await (self._play(stops) if stops else self._sample(strategy, setup, stops))
            self._learn()
            if not go_on(execution_of(rig, races)):
                return

    async def search(self, name: str, seed: int, numbers: range, prefix: Schedule) -> Batch:
        rig, tally = self.rig, Tally(self.rig)
        if prefix.setup and prefix.setup != self.setup:
            self.setup = prefix.setup
        for number in numbers:
            strategy = strategies.numbered(name, seed, number)
            if prefix.turns:
                races = await self._follow(prefix, self.setup, strategy)
            else:
                races = await self._sample(strategy, self.setup)
            if rig.control.ending is Ending.ABANDONED and not races:
                break
            if not prefix.turns:  # its steps are counted under its own setup
                self._learn()
            race = tally.race
            tally.add(functools.partial(execution_of, rig, races), bool(races))
            if tally.failure:
                tally.failure = await self._warmed(tally.failure)
            elif tally.race and not race:
                tally.race = await self._warmed(tally.race)
            if tally.failure or self.is_stopping:
                break
        return tally.batch()
