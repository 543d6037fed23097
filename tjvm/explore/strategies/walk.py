"""A random walk: any thread, for a random number of steps."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tjvm.explore.schedule import UNTIL_BLOCKED
from tjvm.explore.strategies.lots import Sampling

if TYPE_CHECKING:
    from tjvm.explore.actor import Actor
    from tjvm.explore.control import Control


class RandomWalk(Sampling):
    def begin(self, control: Control) -> None:
        # Switching at every step keeps threads abreast, so each walk has its own usual length of turn.
        self._chance = 1 / self.any_scale(control.setup.length / 2)

    def choose(self, control: Control, candidates: Sequence[Actor]) -> tuple[Actor, int]:
        if len(control.enabled) == 1:
            return candidates[0], UNTIL_BLOCKED
        return candidates[self.below(len(candidates))], self.steps_until(self._chance / self.stretch(control))
