"""Depth-first search of one branch: each execution repeats the last down to some fork, and turns off
there."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tjvm.explore.schedule import UNTIL_BLOCKED
from tjvm.explore.strategies.base import Strategy
from tjvm.explore.systematic.fork import Fork, Waypoint
from tjvm.explore.systematic.memo import Memo
from tjvm.explore.systematic.reduction import Lens, Reduction

if TYPE_CHECKING:
    from tjvm.explore.actor import Actor
    from tjvm.explore.control import Control

MOST_FORKS = 20_000  # in one execution, whose histories take space that grows with the square of this


class Descent(Strategy):
    follows_steps = True

    def __init__(
        self, lens: Lens, memo: Memo, path: Sequence[Waypoint] = (), preemptions: int | None = None
    ) -> None:
        """Searches what lies below the last step of `path`. Reduction would hide schedules that are within a
        bound on pre-emptions behind equivalent ones that are not, so a bound turns it off."""
        self._lens, self._path, self._bound = lens, path, preemptions
        self._reduction = Reduction(lens, preemptions is None, memo)
        self._forks = self._reduction.forks
        self._same_addresses = True
        self.cut = False
        """Whether an execution was too long, or did not repeat itself, so that schedules were lost."""
        self.limited = False
        """Whether the bound on pre-emptions has ruled out a schedule."""
        self.dropped = False
        """Whether the last execution was abandoned here."""

    def begin(self, control: Control) -> None:
        self._control, self.dropped = control, False
        self._answers = [pick for fork in self._forks for pick in fork.picks][len(control.picks) :][::-1]
        self._replayed = 0  # the fork that replaying has come to
        self._stepping: Actor | None = None  # whose step is new, and still to be entered in the trace

    def choose(self, control: Control, candidates: Sequence[Actor]) -> tuple[Actor, int] | None:
        if self._lens.is_alone(control):
            return candidates[0], UNTIL_BLOCKED
        if control.steps == self.pause_at:
            return None
        forks = self._forks
        if forks and not self._stepping:
            thread, steps = self._replay(control.steps)
        elif self._go_deeper(control, candidates):
            thread, steps = forks[-1].thread, 0
        else:
            self.dropped = True
            return None
        if steps < 0 or thread >= len(control.actors) or control.actors[thread] not in control.enabled:
            self.cut = self.dropped = True
            self._stepping = None
            return None
        actor = control.actors[thread]
        if not steps:
            self._stepping = actor
            self._reduction.depart(actor)
        if self.pause_at:
            steps = min(steps, self.pause_at - control.steps)
        return actor, steps or 1

    def pick(self, control: Control, count: int) -> int:
        if count < 2:
            return 0
        if self._answers:
            return self._answers.pop()
        self._forks[-1].picks.append(0)
        self._forks[-1].counts.append(count)
        return 0

    def finish(self) -> None:
        """The execution is over."""
        if self._stepping:
            self._reduction.end(self._control, self._stepping)
        elif self._forks and not self.dropped:
            self.cut = True

    def advance(self) -> bool:
        """Get ready for the next execution. False if the branch has none."""
        top = len(self._path) - 1
        for depth in reversed(range(max(top, 0), len(self._forks))):
            fork, fixed = self._forks[depth], len(self._path[top].picks) if depth == top else 0
            if fork.next_picks(fixed) or (depth > top and fork.next_thread()):
                self._reduction.return_to(depth)
                return True
            if depth > top:
                self._reduction.close(depth)
        del self._forks[top + 1 :]
        return False

    def repeats_until(self) -> int:
        return self._forks[-1].position if self._forks else 0

    def reached(self) -> tuple[Waypoint, ...]:
        """The last execution, with what its forks still want."""
        return tuple(fork.waypoint() for fork in self._forks)

    def _replay(self, position: int) -> tuple[int, int]:
        """Who runs from this position, and for how many steps that are in the trace already."""
        forks, last = self._forks, len(self._forks) - 1
        while self._replayed < last and forks[self._replayed + 1].position <= position:
            self._replayed += 1
        stop = self._replayed
        thread = forks[stop].thread
        while stop < last and forks[stop].thread == thread:
            stop += 1
        return thread, forks[stop].position - position

    def _go_deeper(self, control: Control, candidates: Sequence[Actor]) -> bool:
        depth, stepped, self._stepping = len(self._forks), self._stepping, None
        fork = self._reduction.arrive(control, stepped)
        if depth and self._forks[-1].running not in (None, self._forks[-1].thread):
            fork.preemptions += 1
        if stepped in candidates and stepped and stepped.number in fork.ready:
            fork.running = stepped.number
        if depth < len(self._path):
            self._follow_path(fork, depth)
        elif depth >= MOST_FORKS:
            self.cut = True
        elif depth and self._reduction.is_known(control, fork):
            return False
        else:
            self._set_out(fork, control, candidates)
        if fork.thread < 0:
            self._reduction.race_queued(control, fork)
            return False
        self._forks.append(fork)
        return True

    def _follow_path(self, fork: Fork, depth: int) -> None:
        if depth and not self._path[depth - 1].footprint.covers(self._forks[-1].footprint):
            self._same_addresses, fork.asleep = False, {}  # the path's footprints are another heap's
        point = self._path[depth]
        fork.thread, fork.wanted = point.thread, set(point.wanted)
        fork.earlier = {thread: step if self._same_addresses else None for thread, step in point.earlier}
        fork.picks, fork.counts = list(point.picks), list(point.counts)
        self._answers = fork.picks[::-1]

    def _set_out(self, fork: Fork, control: Control, candidates: Sequence[Actor]) -> None:
        """The first way to go from a new fork is the one that a fair scheduler without pre-emption would
        take."""
        last = self._forks[-1].thread if self._forks else -1
        if not fork.ready:
            options = self._reduction.last_resort(control, fork)
        else:
            awake = [thread for thread in fork.ready if thread not in fork.asleep]
            options = [actor.number for actor in candidates if actor.number in awake] or awake
        if not options:
            return
        if self._bound is None and (starter := self._starter(control, options)) is not None:
            fork.thread = starter
        elif fork.running is not None and fork.running in options:
            fork.thread = fork.running
        else:
            fork.thread = next((thread for thread in options if thread > last), options[0])
        fork.wanted.add(fork.thread)
        if self._bound is not None:
            if fork.running is None or fork.preemptions < self._bound:
                fork.wanted.update(fork.ready)
            elif len(fork.ready) > 1:
                self.limited = True

    def _starter(self, control: Control, options: list[int]) -> int | None:
        """A new thread is taken to its first point at once, and then its parent goes on. That seldom races,
        so the forks that matter all have every thread under way, and their states are fewer."""
        for thread in options:
            if not control.actors[thread].steps:
                return thread
        if len(self._forks) < 2:
            return options[0]
        has_just_begun = control.actors[self._forks[-1].thread].steps == 1
        return self._forks[-2].thread if has_just_begun and self._forks[-2].thread in options else None
