"""One execution under control: which threads are enabled, whose turn it is, and how it ends."""

from bisect import insort
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import TYPE_CHECKING, Self

from tjvm.engine.records import OWNER_SHIFT, Frame
from tjvm.explore import timing
from tjvm.explore.actor import Actor
from tjvm.explore.livelock import States
from tjvm.explore.model import Ending, Failure, Kind, Verdict
from tjvm.explore.schedule import MAIN, Setup
from tjvm.explore.strategies.base import Strategy
from tjvm.explore.turns import Director
from tjvm.explore.watching import shadow
from tjvm.explore.watching.records import MUTED, Search, watch_address
from tjvm.heap.layout import Header
from tjvm.threads import records, waits
from tjvm.threads.records import AWAITING_CLASS, ENTERING, RUNNABLE, SLEEPING

if TYPE_CHECKING:
    from tjvm.explore.options import Options
    from tjvm.explore.weak.choices import Miss
    from tjvm.threads.runtime import Runtime
    from tjvm.threads.thread import JavaThread

_NUMBER, _DEADLINE = attrgetter("number"), attrgetter("deadline")
_PATIENCE = 3000  # steps in which nothing changes, after which every thread is taken to be spinning
_STEPS_BETWEEN_TIMER_CHECKS = 256
_SOLO_ALLOWANCE = 10  # times the step bound, for getting ready before the second thread starts
_SECOND_HASH = 0x5BD1E995  # from then on, the first thread's hashes owe nothing to how it got ready
_COST_OF_A_TIMEOUT = 40  # in steps of the bound, since each takes as long as many
_BLOCKS_AT_POINT = (ENTERING, records.WAITING, AWAITING_CLASS, records.PARKED, SLEEPING)


def _twin[Plain: (Actor, Control, timing.StepClock)](original: Plain) -> Plain:
    """Several times as fast as `copy.copy`, and every schedule begins with a few."""
    return type(original)(*_FIELDS[type(original)](original))


@dataclass(slots=True, eq=False, repr=False)
class Control(Director):
    vm: Runtime
    search: Search
    options: Options
    setup: Setup
    strategy: Strategy
    clock: timing.StepClock
    bound: int
    draws: int = 0
    steps: int = 0
    solo_steps: int = 0  # those before the second thread began
    actors: list[Actor] = field(default_factory=list)
    by_thread: dict[JavaThread, Actor] = field(default_factory=dict)
    turns: list[tuple[str, int]] = field(default_factory=list)
    picks: list[int] = field(default_factory=list)
    misses: list[Miss] = field(default_factory=list)
    timed: list[Actor] = field(default_factory=list)
    _ready: list[Actor] = field(default_factory=list)
    _entering: list[Actor] = field(default_factory=list)
    enabled: Sequence[Actor] = ()
    last: Actor | None = None  # the thread that has, or last had, the turn
    is_mid_step: bool = False  # `last` has to finish its step before anyone is chosen
    turn_began_at: int = 0  # in the log
    collections: int = 0
    effects: int = 0  # natives that may have changed something that the heap's digest does not show
    has_used_files: bool = False  # for more than printing; known only to strategies that follow steps
    ending: Ending | None = None
    verdict: Verdict = Verdict.OK
    exit_status: int = 0
    failure: Failure | None = None
    cycle_start: int | None = None
    _states: States | None = None
    _stalled_at: int = -1  # the count of changes at which a cycle was found that only a timeout can break

    @classmethod
    def of_main(cls, vm: Runtime, search: Search, options: Options, setup: Setup, strategy: Strategy) -> Self:
        """Before the main thread's first step."""
        bound = options.max_steps * _SOLO_ALLOWANCE
        control = cls(vm, search, options, setup, strategy, timing.StepClock(search), bound)
        assert vm.lifecycle.main
        control.add(MAIN, vm.lifecycle.main, None)
        return control

    def copy(self) -> Control:
        """To go with a snapshot. The strategy is shared."""
        twin = _twin(self)
        twin.clock, twin.turns, twin.picks = _twin(self.clock), self.turns[:], self.picks[:]
        twin.misses = self.misses[:]
        twin.actors = actors = [_twin(actor) for actor in self.actors]
        twin.by_thread = {thread: actors[actor.number] for thread, actor in self.by_thread.items()}
        for name in ("timed", "_ready", "_entering", "enabled"):
            setattr(twin, name, [actors[actor.number] for actor in getattr(self, name)])
        twin.last = self.last and actors[self.last.number]
        twin._states = self._states and self._states.copy()
        return twin

    def actor_of(self, thread: JavaThread) -> Actor:
        """A thread of the VM's joins the execution only when something concerns it."""
        return self.by_thread.get(thread) or self.add(f"vm{thread.index}", thread, self.actors[0].thread)

    def add(self, id_: str, thread: JavaThread, parent: JavaThread | None, role: int = 0) -> Actor:
        self.by_thread[thread] = actor = Actor(
            id_, len(self.actors), thread, watch_address(thread.index), role
        )
        self.actors.append(actor)
        if parent and not self.solo_steps:
            self.solo_steps, parent.hash_state = self.search.steps, _SECOND_HASH
            self.bound = self.solo_steps + self.options.max_steps
        if parent:
            self.vm.kernel[shadow.fork](parent.address, thread.address, actor.number)
        actor.state = thread.state
        if actor.state == RUNNABLE:
            self._ready.append(actor)
        return actor

    def has_last_words(self, thread: JavaThread) -> bool:
        return self.vm.observer.runs_shutdown_hooks(thread)  # type: ignore[attr-defined,no-any-return]

    def ended(self, thread: JavaThread) -> None:
        actor = self.by_thread.pop(thread)
        self._ready.remove(actor)
        actor.state = records.UNUSED
        if self.options.ends_with_main and not actor.number:
            self.finish(Ending.FINISHED)

    def moved(self, thread: JavaThread, state: int, deadline: int) -> None:
        actor = self.by_thread.get(thread)
        if actor is None:
            if (
                thread.service and thread.fp < thread.stack_end - Frame.SIZE
            ):  # woken, rather than just started
                self.actor_of(thread)
            return
        if actor.state == RUNNABLE:
            self._ready.remove(actor)
            is_muted = Frame.mode.read(thread.views, thread.fp) == MUTED and state != AWAITING_CLASS
            actor.at_point = state in _BLOCKS_AT_POINT and not is_muted
            actor.resumes, actor.yielding, actor.timed_out = Kind.WAKE, state == SLEEPING, False
            actor.pauses = False
        elif actor.state == ENTERING:
            self._entering.remove(actor)
        if actor.deadline:
            self.timed.remove(actor)
        actor.state, actor.deadline = state, 0 if thread.service else deadline
        if state == RUNNABLE:
            insort(self._ready, actor, key=_NUMBER)
            self.search.fuel = 0
        elif state == ENTERING:
            self._entering.append(actor)
        if actor.deadline:
            actor.blocked_at = max(self.clock.now(), actor.own_time)
            self.timed.append(actor)

    def deadline(self, thread: JavaThread, timeout: int) -> int:
        return max(self.clock.now(), self.by_thread[thread].own_time) + timeout

    def choose(self, threads: Sequence[JavaThread]) -> int:
        return self.pick(len(threads))

    def pick(self, count: int) -> int:
        if count == 1:
            return 0
        self.picks.append(self.strategy.pick(self, count) % count)
        return self.picks[-1]

    @property
    def is_over(self) -> bool:
        return self.ending is not None

    def end(self, ending: Ending, verdict: Verdict = Verdict.OK) -> None:
        if self.ending is None:
            self.ending, self.verdict, self.search.fuel = ending, verdict, 0

    def count_steps(self) -> None:
        """Credit the last thread with the steps that it has taken in the kernel."""
        if taken := self.search.steps - self.steps:
            actor, turns = self.last, self.turns
            assert actor
            self.steps = actor.last_step = self.steps + taken
            actor.steps += taken
            if turns and turns[-1][0] is actor.id:
                turns[-1] = actor.id, turns[-1][1] + taken
            else:
                turns.append((actor.id, taken))

    def next_thread(self) -> JavaThread | None:
        self.count_steps()
        if self.ending:
            return None
        if self.is_mid_step and self.last:
            self.is_mid_step = False
            return self.last.thread
        self.enabled = candidates = self._find_enabled() if self._entering or self.timed else self._ready
        if not candidates or self.steps >= self.bound:
            self._give_up()
            return None
        alone, last = len(candidates) == 1, self.last
        if last and last.yielding and not alone:
            candidates = [actor for actor in candidates if actor is not last]
        choice = self.strategy.choose(self, candidates)
        return choice and self.give_turn(*choice)

    def give_turn(self, actor: Actor, steps: int) -> JavaThread:
        """With 0 steps, a thread that was paused finishes the step that it is in."""
        search, thread = self.search, actor.thread
        if self.strategy.follows_steps:
            self.turn_began_at = search.log_count
        self.last, search.alone = actor, len(self.enabled) == 1
        if steps:
            search.steps = self.steps + 1
            if actor.resumes:
                self._resume(actor)
            search.granted, actor.at_point, actor.yielding = actor.at_point, False, False
        limit = self.bound - self.steps
        if self.timed and limit > _STEPS_BETWEEN_TIMER_CHECKS:
            limit = _STEPS_BETWEEN_TIMER_CHECKS
        search.fuel = (steps if steps < limit else limit) - 1
        thread.budget = self.time_slice()
        return thread

    def _resume(self, actor: Actor) -> None:
        if actor.deadline:
            actor.timed_out, actor.own_time = True, actor.deadline
            self.bound -= _COST_OF_A_TIMEOUT
            if not timing.is_short_sleep(actor):  # a sleep moves the clock only once its thread looks at it
                self.clock.skip_to(actor.deadline)
            self._stalled_at, self.search.changed_at = -1, self.steps
        state = actor.state
        if state != RUNNABLE:
            self.vm.scheduler.wake(actor.thread)
        if self.search.logging:
            self.vm.observer.resumed(actor, state)  # type: ignore[attr-defined]
        actor.resumes = None

    def _find_enabled(self) -> list[Actor]:
        enabled = self._ready + [
            actor for actor in self._entering if not self._is_held(actor.thread.blocker_address)
        ]
        for actor in enabled[len(self._ready) :]:
            actor.last_enabled = self.steps
        if self.timed:
            waking = timing.may_wake(self.timed, self.clock.now())
            if (not enabled and not waking) or self._is_stalled(enabled):
                first = min(self.timed, key=_DEADLINE).deadline
                waking += [actor for actor in self.timed if actor.deadline == first and actor not in waking]
            enabled += waking
        enabled.sort(key=_NUMBER)
        return enabled

    def is_alone(self) -> bool:
        return len(self._ready) == 1

    def _is_held(self, monitor: int) -> bool:
        return bool(Header.lock.read(self.vm.region, monitor) >> OWNER_SHIFT)

    def _is_stalled(self, running: Sequence[Actor]) -> bool:
        since = self.search.changed_at
        if self._stalled_at == self.search.changes:
            return True
        return self.steps - since > _PATIENCE and all(actor.last_step > since for actor in running)

    def look_for_livelock(self) -> None:
        """The last thread has yielded, or is about to sleep."""
        self.count_steps()
        self._states = self._states or States()
        if cycle := self._states.cycle(self):
            if not self._stays_stale(cycle.start):
                self.search.digest += 1  # so that a later cycle begins after those reads
            elif cycle.awaits_timeout:
                self._stalled_at = self.search.changes
            elif stuck := self._only_daemons_run(cycle.start):
                self._deadlock(stuck)
            else:
                self.cycle_start = cycle.start
                self.finish(Ending.FAILED, Verdict.LIVELOCK)

    def _only_daemons_run(self, since: int) -> list[Actor]:
        """The blocked threads, if since that step only sleepy daemons have run, which none of them awaits."""
        running = [actor for actor in self.actors if actor.last_step > since]
        blocked = [actor for actor in self.actors if not actor.ended and actor.last_step <= since]
        awaited = {waits.wait_of(actor.thread).owner for actor in blocked}
        is_idle = all(a.thread.daemon and a.deadline and a.thread not in awaited for a in running)
        return blocked if is_idle else []

    def _stays_stale(self, start: int) -> bool:
        """Whether every stale read since that step could be made again and again."""
        cycling = [actor for actor in self.actors if actor.last_step > start and not actor.ended]
        return all(miss.lasts(actor) for miss in self.misses if miss.step > start for actor in cycling)

    def _give_up(self) -> None:
        if self.enabled:
            self.finish(Ending.STEP_BOUND)
        elif not any(actor.state == records.OUTSIDE and not actor.thread.service for actor in self.actors):
            self._deadlock(self.actors)

    def finish(self, ending: Ending, verdict: Verdict = Verdict.OK) -> None:
        """End the execution, as a deadlock if some threads are in one while the others have carried on."""
        stuck = [
            a for a in self.actors if a.state in _BLOCKS_AT_POINT and not (a.deadline or a.thread.service)
        ]
        if len(stuck) > 1:
            owners = {actor.thread: self._sure_owner(actor) for actor in stuck}
            for cycle in waits.cycles(owners):
                self._deadlock([self.by_thread[thread] for thread in cycle])
        self.end(ending, verdict)

    def _sure_owner(self, actor: Actor) -> JavaThread | None:
        """A join could yet be interrupted, and so could `lockInterruptibly`."""
        is_sure = actor.state in (ENTERING, AWAITING_CLASS) or waits.is_locking(actor.thread)
        return waits.wait_of(actor.thread).owner if is_sure else None

    def _deadlock(self, actors: Sequence[Actor]) -> None:
        on_class = any(actor.state == AWAITING_CLASS for actor in actors)
        self.end(Ending.FAILED, Verdict.CLINIT_DEADLOCK if on_class else Verdict.DEADLOCK)


_FIELDS = {kind: attrgetter(*kind.__match_args__) for kind in (Actor, Control, timing.StepClock)}
