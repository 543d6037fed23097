"""What the strategies that draw lots have in common."""

import math
from random import Random
from typing import TYPE_CHECKING

from tjvm.explore.schedule import UNTIL_BLOCKED
from tjvm.explore.strategies.base import Strategy

if TYPE_CHECKING:
    from tjvm.explore.control import Control

_TURNS_PER_DOUBLING = 400


class Sampling(Strategy):
    def __init__(self, source: Random) -> None:
        self.draw = source.random

    def below(self, limit: int) -> int:
        return int(self.draw() * limit)

    def any_scale(self, limit: float) -> float:
        """Between 1 and the limit, with each order of magnitude as likely as the next."""
        return math.pow(max(limit, 1), self.draw())

    def steps_until(self, chance: float) -> int:
        """How long a turn is if each step has this chance of being its last. One draw stands for them all."""
        if chance >= 1:
            return 1
        return 1 + int(math.log1p(-self.draw()) / math.log1p(-chance)) if chance > 1e-9 else UNTIL_BLOCKED

    def stretch(self, control: Control) -> int:
        """Switching is dear, so turns get longer by this factor as an execution has more of them."""
        return 1 << min(len(control.turns) // _TURNS_PER_DOUBLING, 16)

    def pick(self, control: Control, count: int) -> int:
        return self.below(count)
