"""Dynamic partial-order reduction with source sets and sleep sets.

After Abdulla, Aronis, Jonsson and Sagonas, "Optimal Dynamic Partial Order Reduction" (POPL 2014). Whenever a
new step races with an earlier one, the fork before the earlier one comes to want a thread that leads to the
opposite order. A thread that would only block is not run: waiting and then going on does the same as coming
later.
"""

from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from tjvm.explore.model import Kind
from tjvm.explore.strategies.base import Operation
from tjvm.explore.systematic.fork import Fork
from tjvm.explore.systematic.memo import Deed, Fingerprint, Memo
from tjvm.explore.systematic.spins import Lap, has_news, is_idle
from tjvm.explore.systematic.trace import QUEUEING, Footprint, Trace

if TYPE_CHECKING:
    from tjvm.explore.actor import Actor
    from tjvm.explore.control import Control


class Join(NamedTuple):
    location: int  # that the other thread's END writes
    waits: bool


class Lens(Protocol):
    """What reduction has to know about a running program, beyond what every strategy is told."""

    def is_alone(self, control: Control) -> bool:
        """Whether the first thread has yet to start another."""

    def runnable(self, control: Control) -> Sequence[Actor]:
        """The enabled threads, and those that only a held monitor keeps back."""

    def pending(self, actor: Actor) -> Operation: ...

    def would_block(self, control: Control, actor: Actor) -> bool: ...

    def operations(self, control: Control, actor: Actor) -> Sequence[Operation]:
        """All that the last step did, which was this actor's."""

    def ending(self, control: Control) -> Sequence[Operation]:
        """What it adds to a step that the execution ended with it."""

    def state(self, actor: Actor) -> Hashable:
        """The same twice only if the thread stands as it did, and has changed no variable in between."""

    def glance(self, control: Control) -> int | None:
        """Quick, and equal for equal states of the whole program. None if they cannot be compared."""

    def fingerprint(self, control: Control) -> Fingerprint | None:
        """Equal only for equal states of the whole program."""

    def joined(self, control: Control, actor: Actor) -> Join | None:
        """The join that it is about to make, if nothing else can end the wait."""

    def catches_up(self, control: Control, actor: Actor, since: int) -> bool:
        """Whether it has made a stale read since that step, of a kind that cannot stay stale."""

    def needs_permit(self, control: Control, actor: Actor) -> bool:
        """Whether it is about to park, and only an unpark can let it through."""


class Reduction:
    def __init__(self, lens: Lens, finds_races: bool, memo: Memo) -> None:
        self._lens, self._finds_races, self._memo = lens, finds_races, memo
        self.forks: list[Fork] = []
        self._trace = Trace()  # a step for each fork
        self._visits: dict[Hashable, int] = {}  # the last fork that a thread left in each state
        self._next_state: tuple[Actor, Hashable] | None = None

    def close(self, depth: int) -> None:
        """Everything below this fork has been searched."""
        fork, parent = self.forks[depth], self.forks[max(depth - 1, 0)]
        if fork.fingerprint is not None and fork.leans_on >= depth:
            self._memo.put(fork.fingerprint, frozenset(fork.asleep), fork.future)
        parent.future |= fork.future
        parent.leans_on = min(parent.leans_on, fork.leans_on)

    def is_known(self, control: Control, fork: Fork) -> bool:
        """Whether all that can follow a new fork has been searched, from the same state in another
        execution."""
        glance = self._lens.glance(control) if len(fork.ready) > 1 and not fork.laps else None
        if glance is None or not self._memo.looks_familiar(glance):
            return False
        if (fingerprint := self._lens.fingerprint(control)) is None:
            return False
        if not self._finds_races:
            fingerprint = fingerprint._replace(
                digest=hash((fingerprint.digest, fork.preemptions, fork.running))
            )
        fork.fingerprint = fingerprint
        if not (known := self._memo.get(fingerprint)):
            return False
        if not known.asleep <= fork.asleep.keys():  # search it again, in a way that will do for both
            fork.asleep = {thread: step for thread, step in fork.asleep.items() if thread in known.asleep}
            return False
        future = known.future_from(fingerprint)
        self.forks[-1].future |= future
        if self._finds_races:
            self._race_future(fork, future)
        return True

    def _race_future(self, fork: Fork, future: Iterable[Deed]) -> None:
        trace, floor, races = self._trace, (1 << fork.floor) - 1, set()
        for thread, operation, joined in future:
            if trace.by_location.get(operation.location):
                causes = fork.causes.get(thread) or trace.history_of(thread) | floor
                if joined and trace.follows_start(joined, causes):
                    causes |= trace.end(joined)
                races.update(trace.place([operation], causes)[1])
        for race in sorted(races):
            self._want(self.forks[race], trace.overtakers(race)[0])

    def return_to(self, depth: int) -> None:
        for fork in self.forks[depth:]:
            self._visits.pop(fork.state, None)
        del self.forks[depth + 1 :]
        self._trace.truncate(depth)
        self._next_state = None

    def depart(self, actor: Actor) -> None:
        """The actor is about to take the last fork's step."""
        fork, known = self.forks[-1], self._next_state
        fork.state = known[1] if known and known[0] is actor else (actor.number, self._lens.state(actor))
        self._visits[fork.state] = len(self.forks) - 1

    def arrive(self, control: Control, stepped: Actor | None) -> Fork:
        """Enter the step that has just been taken, and give the fork after it."""
        fork = Fork(control.steps)
        if stepped:
            last = self.forks[-1]
            step = self._enter(stepped, self._lens.operations(control, stepped))
            fork.preemptions, fork.laps = last.preemptions, self._laps_after(control, stepped, last)
            fork.floor = last.floor if last.ready else len(self.forks)
            if self._finds_races:
                fork.asleep = last.sleepers_after(step)
            else:  # looking later could take one more pre-emption, so a spinner has to go on
                fork.laps = {key: lap for key, lap in fork.laps.items() if not has_news(self._trace, [lap])}
        self._survey(control, fork, stepped)
        if stepped and self._finds_races:  # no later race would show that it kept another from running
            last.wanted.update({*last.ready} - {stepped.number, *fork.causes, *last.asleep})
        if fork.ready and fork.laps and not self.forks[-1].ready:
            fork.laps = {}  # only waiting has brought this about, so the spinners could not have looked later
            self._survey(control, fork, stepped)
        return fork

    def end(self, control: Control, stepped: Actor) -> None:
        """Enter the step with which the execution ended. It came before whatever the others were about to
        do."""
        fork, operations = self.forks[-1], self._lens.operations(control, stepped)
        self._enter(stepped, [*operations, *self._lens.ending(control)])
        if self._finds_races:
            fork.wanted.update(thread for thread in fork.ready if thread not in fork.asleep)
            self.race_queued(control, fork)

    def last_resort(self, control: Control, fork: Fork) -> list[int]:
        """With nobody ready: whom to run, so that a timeout, deadlock or livelock shows itself, if anyone."""
        if self.forks and self.forks[-1].ready:
            laps = fork.laps.values()
            if any(lap.is_passing for lap in laps) or has_news(self._trace, laps):
                return []
            self.race_queued(control, fork)
        enabled = [actor.number for actor in control.enabled]
        return [thread for thread in enabled if thread not in fork.laps] or enabled

    def race_queued(self, control: Control, fork: Fork) -> None:
        """A thread that never gets the monitor that it waits for must still be tried before the holder."""
        for actor in control.actors if self._finds_races and self.forks else ():
            causes = fork.causes.get(actor.number)
            if causes is None or actor.number in fork.ready or actor.number in fork.laps or actor.ended:
                continue
            if actor.pending.kind in QUEUEING and not self._lens.joined(control, actor):
                self.forks[-1].future.add((actor.number, actor.pending, 0))
                self._reverse(actor.number, *self._trace.place([actor.pending], causes))

    def _survey(self, control: Control, fork: Fork, stepped: Actor | None) -> None:
        lens, trace, floor = self._lens, self._trace, (1 << fork.floor) - 1
        before = self.forks[-1].causes if stepped else {}
        latest = trace.steps[-1].history if stepped else 0
        fork.ready = []
        for actor in lens.runnable(control):
            thread = actor.number
            if thread in before and actor is not stepped:
                causes = before[thread] | floor
            else:  # the last step was its own, or enabled it
                causes = trace.history_of(thread) | latest | floor
            fork.causes[thread] = causes
            if thread in fork.laps or lens.would_block(control, actor):
                continue
            if (join := lens.joined(control, actor)) and trace.follows_start(join.location, causes):
                if join.waits:
                    continue
                fork.causes[thread] |= trace.end(join.location)
                fork.joins[thread] = join.location
            elif actor.pending.kind is Kind.PARK and lens.needs_permit(control, actor):
                fork.causes[thread] |= trace.permit(lens.pending(actor).location)
            fork.ready.append(thread)

    def _laps_after(self, control: Control, actor: Actor, last: Fork) -> dict[int, Lap]:
        thread, laps = actor.number, last.laps
        state = None if actor.ended else (thread, self._lens.state(actor))
        self._next_state = actor, state
        if thread in laps:  # it was run as a last resort
            return laps if state in laps[thread].states else {k: v for k, v in laps.items() if k != thread}
        start = self._visits.get(state, -1)
        if start >= last.floor:
            steps = [index for index in range(start, len(self.forks)) if self.forks[index].thread == thread]
            if is_idle(self._trace, steps):
                last.leans_on = min(last.leans_on, start)
                is_passing = self._lens.catches_up(control, actor, self.forks[start].position)
                return laps | {thread: Lap(steps, {self.forks[index].state for index in steps}, is_passing)}
        return laps

    def _enter(self, actor: Actor, operations: Sequence[Operation]) -> Footprint:
        fork, thread = self.forks[-1], actor.number
        if fork.ready:
            history, races = self._trace.place(operations, fork.causes[thread])
            if races and self._finds_races:
                self._reverse(thread, history, races)
        else:
            history = (1 << len(self.forks)) - 1
        self._trace.append(thread, operations, history)
        joined = fork.joins.get(thread, 0)
        fork.future.update([(thread, operation, joined) for operation in operations])
        step = Footprint.of(operations)
        fork.footprint = fork.footprint.union(step) if fork.picks else step
        return step

    def _reverse(self, thread: int, history: int, races: list[int]) -> None:
        for race in races:
            self._want(self.forks[race], self._trace.openers(race, thread, history))

    def _want(self, fork: Fork, openers: list[int]) -> None:
        """One of them will do. If none is known to be ready, any thread might be the one to lead there."""
        if not any(opener in fork.wanted or opener in fork.asleep for opener in openers):
            ready = [opener for opener in openers if opener in fork.ready]
            fork.wanted.update(ready[:1] or [each for each in fork.ready if each not in fork.asleep])
