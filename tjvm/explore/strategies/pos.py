"""POS: each pending operation has a random priority, drawn again when another thread touches its variable.

Yuan, Yang and Gu, "Partial Order Aware Concurrency Sampling", 2018. A thread stays in the kernel while
its fresh priorities would beat the runner-up's, or until it touches what another thread is about to.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tjvm.explore.schedule import UNTIL_BLOCKED
from tjvm.explore.strategies.lots import Sampling
from tjvm.explore.strategies.priorities import PRIORITY
from tjvm.explore.watching.records import alarm_bit

if TYPE_CHECKING:
    from tjvm.explore.actor import Actor
    from tjvm.explore.control import Control


class Pos(Sampling):
    def begin(self, control: Control) -> None:
        self._locations: dict[Actor, int] = {}  # of the pending operations that have a priority
        self._last_step, self._to_beat = 0, 1.0

    def choose(self, control: Control, candidates: Sequence[Actor]) -> tuple[Actor, int]:
        search, locations = control.search, self._locations
        if len(control.enabled) == 1:
            search.alarms, self._last_step = 0, 0
            locations.clear()
            return candidates[0], UNTIL_BLOCKED
        touched = search.last_location
        for actor in candidates:
            if actor not in locations:
                locations[actor] = actor.pending.location
                has_lost = actor is control.last and control.steps == self._last_step
                actor.priority = self.draw() * (self._to_beat if has_lost else 1)
            elif locations[actor] == touched:
                actor.priority = self.draw()
        *others, chosen = sorted(candidates, key=PRIORITY)
        del locations[chosen]
        stretch = self.stretch(control)
        search.alarms = sum({alarm_bit(locations[actor]) for actor in others}) if stretch == 1 else 0
        self._to_beat = others[-1].priority if others else 0.5
        steps = self.steps_until(self._to_beat / stretch)
        self._last_step = control.steps + steps
        return chosen, steps
