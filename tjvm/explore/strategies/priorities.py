"""Strategies in which the enabled thread with the highest priority runs."""

from collections.abc import Sequence
from operator import attrgetter
from random import Random
from typing import TYPE_CHECKING

from tjvm.explore.schedule import UNTIL_BLOCKED
from tjvm.explore.strategies.lots import Sampling

if TYPE_CHECKING:
    from tjvm.explore.actor import Actor
    from tjvm.explore.control import Control

PRIORITY = attrgetter("priority")
_LONGEST_TURN = 20_000  # a thread that keeps busy may be waiting for another all the same


class ByPriority(Sampling):
    def __init__(self, source: Random) -> None:
        super().__init__(source)
        self._ranked = 0  # how many threads have a priority
        self._lowest = 0.0
        self._allowances: dict[Actor, int] = {}

    def first_priority(self, actor: Actor) -> float:
        return self.draw()

    def steps_for(self, control: Control, actor: Actor) -> int:
        """For how long the thread keeps its priority. 0 demotes it at once."""
        raise NotImplementedError

    def demote(self, actor: Actor) -> None:
        self._lowest -= 1
        actor.priority = self._lowest

    def choose(self, control: Control, candidates: Sequence[Actor]) -> tuple[Actor, int]:
        if len(control.actors) == 1:
            return candidates[0], UNTIL_BLOCKED
        while self._ranked < len(control.actors):
            actor = control.actors[self._ranked]
            actor.priority, self._ranked = self.first_priority(actor), self._ranked + 1
        # A thread that yields must not starve the rest, but one that sleeps may well wake at once.
        last, is_pause = control.last, False
        if last and last.yielding and len(candidates) < len(control.enabled):
            if not (is_pause := self.draw() < 0.25):
                self.demote(last)
        elif last and last.steps >= self._allowances.get(last, _LONGEST_TURN):
            self._allowances[last] = last.steps + _LONGEST_TURN
            self.demote(last)
        while not (steps := self.steps_for(control, chosen := max(candidates, key=PRIORITY))):
            self.demote(chosen)
        return chosen, min(steps, int(self.any_scale(16)) if is_pause else _LONGEST_TURN)
