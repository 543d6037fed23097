"""A route: a whole schedule for the stepper to follow, from a witness or from a search."""

import bisect
import itertools

from tjvm.explore.live import Live
from tjvm.explore.moves import Move, Stride, is_paused
from tjvm.explore.schedule import Schedule, Turn


class Route:
    def __init__(self, schedule: Schedule) -> None:
        self.schedule = schedule
        self._turns, self._picks = list(schedule.turns), list(schedule.picks)
        self._ends = list(itertools.accumulate(turn.steps for turn in schedule.turns))
        self.steps = self._ends[-1] if self._ends else 0

    def continues(self, turns: list[tuple[str, int]], picks: list[int]) -> bool:
        """Whether an execution that has made these choices is on the route."""
        if len(turns) > len(self._turns) or picks != self._picks[: len(picks)]:
            return False
        last = len(turns) - 1
        return not turns or (
            turns[:last] == self._turns[:last]
            and turns[last][0] == self._turns[last].thread
            and turns[last][1] <= self._turns[last].steps
        )

    def next_line(self, live: Live) -> Move | None:
        """None at the route's end."""
        number = bisect.bisect_right(self._ends, live.steps)
        thread = self._turns[number].thread if number < len(self._turns) else None
        picks = tuple(self._picks[len(live.control.picks) :])
        for actor in live.actors:
            if is_paused(actor) and actor.id != thread:
                return Move(Stride.LINE, actor.id, 0, picks)
        return Move(Stride.LINE, thread, self._ends[number] - live.steps, picks) if thread else None

    def stretch(self, live: Live, steps: int) -> Move:
        """The next so many steps, whichever threads take them."""
        first, stop = (bisect.bisect_right(self._ends, live.steps + each) for each in (0, steps))
        turns = self._turns[first : stop + 1]
        turns[0] = Turn(turns[0].thread, self._ends[first] - live.steps)
        picks = tuple(self._picks[len(live.control.picks) :][:steps])
        return Move(Stride.ALL, turns[0].thread, steps, picks, turns=tuple(turns))
