"""Follows a schedule, as far as it can be followed."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tjvm.explore.schedule import UNTIL_BLOCKED, Schedule
from tjvm.explore.strategies.base import Strategy

if TYPE_CHECKING:
    from tjvm.explore.actor import Actor
    from tjvm.explore.control import Control

_LONGEST_TURN = 20_000  # a thread that never blocks must let the others have a go in the end


class RoundRobin(Strategy):
    """Each thread runs until it blocks or yields, and the next in order of starting takes over."""

    _since = 0

    def choose(self, control: Control, candidates: Sequence[Actor]) -> tuple[Actor, int]:
        last = control.last
        if last and last in candidates and (left := self._since + _LONGEST_TURN - control.steps) > 0:
            return last, left
        self._since = control.steps
        later = (actor for actor in candidates if last and actor.number > last.number)
        return next(later, candidates[0]), _LONGEST_TURN


class Following(Strategy):
    def __init__(self, schedule: Schedule, then: Strategy | None = None) -> None:
        self._turns, self._picks, self._then = schedule.turns, schedule.picks, then or RoundRobin()
        self._solo = schedule.solo if schedule.begins_solo else 0
        self.follows_steps = self._then.follows_steps

    def begin(self, control: Control) -> None:
        self._index = 0  # of the turn
        self._began = 0 if self._solo else control.steps  # the step after which the turn began
        self.diverged_at = None
        self._then.begin(control)

    def choose(self, control: Control, candidates: Sequence[Actor]) -> tuple[Actor, int] | None:
        while self._index < len(self._turns):
            thread, steps = self._turns[self._index]
            taken, is_open = control.steps - self._began, steps >= UNTIL_BLOCKED
            if not self._index and self._solo:
                steps += control.solo_steps - self._solo if control.solo_steps else UNTIL_BLOCKED
            if taken < steps:
                for actor in candidates if is_open and taken else control.enabled:
                    if actor.id == thread:
                        return actor, steps - taken
                if self.diverged_at is None and not (is_open and taken):
                    self.diverged_at = self._index
            self._index, self._began = self._index + 1, control.steps
        return self._then.choose(control, candidates)

    def pick(self, control: Control, count: int) -> int:
        made = len(control.picks)
        return self._picks[made] if made < len(self._picks) else self._then.pick(control, count)
