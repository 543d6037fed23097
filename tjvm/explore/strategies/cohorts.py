"""Threads that run the same task are ranked together, and all pause after the same number of steps.

A bug that needs one thread of a hundred to be caught half-way is then as likely as it is with two.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from tjvm.explore.schedule import UNTIL_BLOCKED
from tjvm.explore.strategies.priorities import ByPriority

if TYPE_CHECKING:
    from tjvm.explore.actor import Actor
    from tjvm.explore.control import Control


class Cohorts(ByPriority):
    def begin(self, control: Control) -> None:
        self._length = control.setup.length
        self._roles: dict[int, tuple[float, int]] = {}  # the priority of each, and its step
        self._pauses: dict[Actor, int] = {}

    def first_priority(self, actor: Actor) -> float:
        if not actor.number:  # most often, let the first thread start all the others
            return 2 if self.draw() < 0.75 else self.draw()
        if actor.role not in self._roles:
            longest = min(self._length, 16) if self.draw() < 0.5 else self._length
            self._roles[actor.role] = self.draw(), int(self.any_scale(longest))
        priority, self._pauses[actor] = self._roles[actor.role]
        return priority + self.draw() / 1000

    def steps_for(self, control: Control, actor: Actor) -> int:
        left = self._pauses.get(actor, UNTIL_BLOCKED) - actor.steps
        if left <= 0:
            del self._pauses[actor]
        return max(left, 0)
