"""PCT: random priorities, which change at a few random steps.

Burckhardt, Kothari, Musuvathi and Nagarakatte, "A Randomized Scheduler with Probabilistic Guarantees
of Finding Bugs", 2010. With n threads and k steps, a bug that needs d orderings has a chance of at least
1 / (n * k ** (d - 1)).
"""

from typing import TYPE_CHECKING

from tjvm.explore.schedule import UNTIL_BLOCKED
from tjvm.explore.strategies.priorities import ByPriority

if TYPE_CHECKING:
    from tjvm.explore.actor import Actor
    from tjvm.explore.control import Control

_CHANGES = (1, 1, 2, 2, 3, 3, 4, 6)


class Pct(ByPriority):
    def begin(self, control: Control) -> None:
        length, count = control.setup.length, _CHANGES[self.below(len(_CHANGES))]
        self._changes = sorted((1 + self.below(length) for _ in range(count if length else 0)), reverse=True)

    def steps_for(self, control: Control, actor: Actor) -> int:
        if not self._changes:
            return UNTIL_BLOCKED
        if (left := self._changes[-1] + control.solo_steps - control.steps) <= 0:
            self._changes.pop()
            return 0
        return left
