"""Threads that run the same task are ranked together, and all pause at the same steps.

A bug that needs one thread of a hundred to be caught half-way, or all of them, is then as likely as with two.
"""

from typing import TYPE_CHECKING

from tjvm.explore.schedule import UNTIL_BLOCKED
from tjvm.explore.strategies.priorities import ByPriority

if TYPE_CHECKING:
    from tjvm.explore.actor import Actor
    from tjvm.explore.control import Control


class Cohorts(ByPriority):
    def begin(self, control: Control) -> None:
        self._length = control.setup.length
        self._roles: dict[int, tuple[float, list[int]]] = {}  # the priority of each, and its pauses
        self._pauses: dict[Actor, list[int]] = {}

    def _draw_pauses(self) -> list[int]:
        pauses = [int(self.any_scale(min(self._length, 16) if self.draw() < 0.5 else self._length))]
        while self.draw() < 0.5:
            pauses.append(pauses[-1] + int(self.any_scale(4)))
        return pauses

    def first_priority(self, actor: Actor) -> float:
        if not actor.number:  # most often, let the first thread start all the others
            return 2 if self.draw() < 0.75 else self.draw()
        if actor.role not in self._roles:
            self._roles[actor.role] = self.draw(), self._draw_pauses()
        priority, pauses = self._roles[actor.role]
        self._pauses[actor] = pauses[::-1]
        return priority + self.draw() / 1000

    def steps_for(self, control: Control, actor: Actor) -> int:
        if not (pauses := self._pauses.get(actor)):
            return UNTIL_BLOCKED
        if pauses[-1] <= actor.steps:
            pauses.pop()
            return 0
        return pauses[-1] - actor.steps
