"""Hooks for waiting, waking and time."""

from typing import TYPE_CHECKING

from tjvm.engine.frames import StackFrame
from tjvm.engine.records import Frame
from tjvm.explore import timing
from tjvm.explore.hooks.base import Pending, Points
from tjvm.explore.model import Kind
from tjvm.explore.watching import records
from tjvm.explore.watching.records import APPLICATION, MUTED
from tjvm.threads import records as states
from tjvm.threads.traps import call_native

if TYPE_CHECKING:
    from tjvm.explore.actor import Actor
    from tjvm.explore.rig import Rig
    from tjvm.threads.thread import JavaThread


class Waiting(Points):
    def __init__(self, rig: Rig) -> None:
        super().__init__(rig)
        self._hook("java/lang/Object", wait0=self._wait, notify=self._notify, notifyAll=self._notify)
        self._hook(
            "java/lang/Thread", yield0=self._yield, sleepNanos0=self._sleep, interrupt0=self._interrupt
        )
        self._hook("java/lang/System", nanoTime=self._read_clock, currentTimeMillis=self._read_clock)
        self._hook("jdk/internal/misc/VM", getNanoTimeAdjustment=self._read_clock)
        self._hook("jdk/internal/misc/Unsafe", park=self._park, unpark=self._unpark)

    def _sees_interrupt(self, thread: JavaThread) -> None:
        """Python reads the flag on the thread's behalf."""
        holder, offset = thread.object_address, self.vm.lifecycle.interrupted_offset
        if thread.is_interrupted:
            self._acquire(thread.address, holder + offset)
        if self._search.logging == records.FOOTPRINTS:
            self._note(thread, Kind.WRITE if thread.is_interrupted else Kind.READ, holder, offset)

    def resumed(self, actor: Actor, state: int) -> None:
        assert actor.resumes
        if state != states.ENTERING or actor.thread.phase != states.BEGINNING:
            self._note(actor.thread, actor.resumes, 0, actor.watch, detail="timeout" * actor.timed_out)

    def _wait(self, thread: JavaThread) -> Pending:
        monitor, begins = self._argument(thread, 3), thread.phase == states.BEGINNING
        if self._stops_for_stepper(thread, Kind.WAIT, monitor):
            return self._at_point(thread)
        self._sees_interrupt(thread)
        try:
            call_native(thread)
        finally:
            if not begins and thread.phase == states.BEGINNING:
                self._acquire(thread.address, self._argument(thread, 3))
                self._note(thread, Kind.LOCK, self._argument(thread, 3))
        if begins:
            self._release(thread.address, monitor)
            self._note(thread, Kind.WAIT, monitor)
            if self._search.logging == records.FOOTPRINTS:
                self._note(thread, Kind.UNLOCK, monitor)
        return None

    def _notify(self, thread: JavaThread) -> Pending:
        if not self._search.logging:
            return call_native(thread)
        monitor, queues = self._argument(thread, 1), self._turns.queues
        waiters = list(queues.of(states.WAITING).get(monitor, ()))
        call_native(thread)
        to_all = StackFrame(self.vm.classes, thread.fp).java_method.name == "notifyAll"
        woken: list[JavaThread | None] = [each for each in waiters if each.state != states.WAITING]
        for waiter in woken or [None]:
            self._note(thread, Kind.NOTIFY_ALL if to_all else Kind.NOTIFY, monitor, other=waiter)
        return None

    def _park(self, thread: JavaThread) -> Pending:
        actor = self.control.by_thread[thread]
        permit = actor.watch
        if self._stops(thread, Kind.PARK, permit):
            return self._at_point(thread)
        # A pause is logged as a sleep, so its use of a permit needs an entry of its own.
        is_news = thread.phase == states.BEGINNING or (actor.pauses and thread.permit)
        self._acquire(thread.address, permit)
        self._sees_interrupt(thread)
        call_native(thread)
        if actor.deadline and self._is_pause(actor):
            actor.pauses = actor.yielding = True
            self._note(thread, Kind.SLEEP, 0, permit)
            self.control.look_for_livelock()
        elif is_news:
            self._note(thread, Kind.PARK, 0, permit, detail="" if thread.state == states.PARKED else "permit")
        return None

    def _is_pause(self, actor: Actor) -> bool:
        is_own = self._caller_mode(actor.thread, 2) == APPLICATION  # through LockSupport
        return is_own and actor.deadline - actor.blocked_at <= timing.LONGEST_PAUSE

    def _unpark(self, thread: JavaThread, kind: Kind = Kind.UNPARK) -> Pending:
        target = self._argument(thread, 1)
        index = target and self.vm.region.i64[target + self._alive_offset >> 3]
        other = self.vm.threads[index] if index else None
        permit = self.control.actor_of(other).watch if other else 0
        if self._stops(thread, kind, permit):
            return self._at_point(thread)
        if target and self._search.logging == records.FOOTPRINTS:  # it is lost on a thread yet to start
            self._note(thread, Kind.READ, target, self._alive_offset)
        if other:
            self._release(thread.address, permit)
            self._note(thread, kind, 0, permit, other)
        return call_native(thread)

    def _interrupt(self, thread: JavaThread) -> Pending:
        return self._unpark(thread, Kind.INTERRUPT)

    def _sleep(self, thread: JavaThread) -> Pending:
        if self._stops_for_stepper(thread, Kind.SLEEP, 0):
            return self._at_point(thread)
        self._sees_interrupt(thread)
        call_native(thread)
        if thread.state == states.SLEEPING and self._mode(thread) != MUTED:
            self._note(thread, Kind.SLEEP, 0, self.control.by_thread[thread].watch)
            self.control.look_for_livelock()
        return None

    def _yield(self, thread: JavaThread) -> Pending:
        if self._stops(thread, Kind.YIELD, 0, self._caller_mode(thread, 2)):
            self.control.look_for_livelock()
            return self._at_point(thread)
        self._note(thread, Kind.YIELD)
        return call_native(thread)

    def _caller_mode(self, thread: JavaThread, depth: int = 1) -> int:
        return Frame.mode.read(thread.views, thread.fp + depth * Frame.SIZE)

    def _read_clock(self, thread: JavaThread) -> Pending:
        if self._mode(thread) != MUTED:
            control, changes = self.control, self._search.changes
            actor = control.by_thread[thread]
            if actor.polled_at != changes and not self._search.granted:
                actor.polled_at, actor.polls = changes, 0
            if actor.polls > timing.FREE_POLLS and self._stops(thread, Kind.YIELD, 0):
                return self._at_point(thread)
            actor.polls += 1
            actor.clock_reads += self._caller_mode(thread) == APPLICATION
            control.effects += 1
            control.clock.read_by(
                actor, control.timed, actor.polls > timing.FREE_POLLS and control.is_alone()
            )
        return call_native(thread)
