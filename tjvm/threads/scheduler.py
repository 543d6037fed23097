"""Hands out the turn. One Java thread has it at a time, and the tasks of the others sleep."""

import math
from collections import deque
from collections.abc import Awaitable
from operator import attrgetter
from time import perf_counter_ns
from typing import TYPE_CHECKING

import trio
from trio.lowlevel import Abort, current_task, reschedule, wait_task_rescheduled

from tjvm.engine.records import EngineState
from tjvm.heap.region import ENGINE_STATE
from tjvm.threads import parking, records
from tjvm.threads.queues import Timers, WaitQueues
from tjvm.threads.records import AWAY, OUTSIDE, QUEUED, RUNNABLE
from tjvm.threads.waits import is_idle_worker, runs_application_code, wait_of

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.runtime import Runtime
    from tjvm.threads.strategy import Strategy
    from tjvm.threads.thread import JavaThread


_WORTH_A_LOOK = 10**9  # a timeout that is nearer than this is just waited for


class Scheduler:
    def __init__(self, vm: Runtime, strategy: Strategy) -> None:
        self.vm = vm
        self.strategy = strategy
        self._engine = EngineState.overlay()(vm.region, ENGINE_STATE)
        self.switches = 0
        self.expects_signals = False  # the program has a handler of its own, which may wake a thread
        self.began = strategy.clock.now()
        self._turn_began = perf_counter_ns()
        self._alarm = trio.CancelScope()
        vm.heap.after_collection.append(self._objects_moved)
        self.reindex()

    def reindex(self) -> None:
        """Derive everything from the threads' records, as after a restore. Nobody has the turn."""
        self.current: JavaThread | None = None
        self.runnable: deque[JavaThread] = deque()  # never the current thread
        self.queues, self.timers = WaitQueues(), Timers()
        self._outside = self._tickets = 0
        for thread in sorted(self.vm.threads, key=attrgetter("ticket")):
            self._tickets = thread.ticket
            self._index(thread, thread.state, thread.deadline)

    def _index(self, thread: JavaThread, state: int, deadline: int) -> None:
        if state == RUNNABLE:
            self.runnable.append(thread)
        elif state in QUEUED:
            self.queues.add(thread, state)
        elif state in AWAY:
            self._outside += 1
        if deadline:
            self.timers.add(thread)

    def _move(self, thread: JavaThread, state: int, blocker: JavaObject | None, deadline: int) -> None:
        if (former := thread.state) in QUEUED:
            self.queues.remove(thread, former)
        elif former in AWAY:
            self._outside -= 1
        self._tickets += 1
        thread.state, thread.blocker, thread.deadline, thread.ticket = state, blocker, deadline, self._tickets
        thread.publish_state(state, deadline)
        self._index(thread, state, deadline)

    def block(
        self, thread: JavaThread, state: int, blocker: JavaObject | None = None, timeout: int | None = None
    ) -> None:
        """The thread gives up the turn when its trap ends, and runs the instruction again once woken."""
        deadline = 0 if timeout is None else min(self.strategy.clock.now() + timeout, 2**63 - 1)
        self._move(thread, state, blocker, deadline)
        thread.block_counts[state] += 1
        self.vm.observer.blocked(thread)

    def wake(self, thread: JavaThread) -> None:
        self._move(thread, RUNNABLE, None, 0)

    def wake_all(self, state: int, address: int = 0) -> None:
        for thread in list(self.queues.of(state).get(address, ())):
            self.wake(thread)

    def _objects_moved(self, full: bool) -> None:
        self.queues.moved = True
        if self.vm.heap.state.pending:
            self.wake_all(records.AWAITING_REFERENCES)

    async def switch(self, thread: JavaThread) -> None:
        """Give up the turn, and return with it. A thread that has not blocked joins the queue for it."""
        if thread.state == RUNNABLE:
            self._wake_due()
            self.runnable.append(thread)
        self.pass_turn()
        if self.current is thread:
            await trio.lowlevel.checkpoint()  # for I/O and signals, which need Trio's loop to turn
        else:
            await self.take_turn(thread)

    async def take_turn(self, thread: JavaThread) -> None:
        if self.current is not thread:
            thread.sleeping_task = current_task()
            try:
                await wait_task_rescheduled(_abort)
            finally:
                thread.sleeping_task = None

    async def outside[Result](self, thread: JavaThread, operation: Awaitable[Result]) -> Result:
        """Await something of Trio's while other Java threads run."""
        self.block(thread, OUTSIDE)
        self.pass_turn()
        try:
            return await operation
        finally:
            if not self.vm.halted:
                self.wake(thread)
                self.offer_turn()
                await self.take_turn(thread)

    def offer_turn(self) -> None:
        """For whoever wakes a thread without having the turn."""
        if self.current is None:
            self.pass_turn()

    def pass_turn(self) -> None:
        """Trio runs ready tasks in random order, so exactly one is woken: the one that was chosen."""
        previous, self.current = self.current, None
        turn_began, self._turn_began = self._turn_began, perf_counter_ns()
        if previous:
            previous.time_run += self._turn_began - turn_began
        self._wake_due()
        while not self.runnable:
            if not self._let_time_pass():
                return
        if self.vm.halted:
            return
        index = self.strategy.choose(self.runnable)
        self.current = chosen = self.runnable[index]
        del self.runnable[index]
        chosen.budget = self.strategy.time_slice()
        if chosen is not previous:
            self.switches += 1
            self.vm.observer.switched(previous, chosen)
        if chosen.sleeping_task:
            reschedule(chosen.sleeping_task)
            chosen.sleeping_task = None
        elif not chosen.has_task:
            self.vm.lifecycle.start_task(chosen)

    def time_run(self, thread: JavaThread) -> int:
        """For how many nanoseconds the thread has had the turn. Virtual time passes for all threads alike."""
        if self.strategy.clock.is_virtual:
            return self.strategy.clock.now() - self.began
        return thread.time_run + (perf_counter_ns() - self._turn_began if thread is self.current else 0)

    def finish_unpark(self) -> None:
        """The kernel may have put one off, to spare a trap."""
        if index := self._engine.unparked:
            self._engine.unparked = 0
            parking.unpark(self.vm.threads[index])

    def _wake_due(self) -> None:
        self.finish_unpark()
        self.vm.monitors.wake_entrants()
        if self.timers.entries and self.timers.entries[0][0] <= (now := self.strategy.clock.now()):
            while (thread := self.timers.first()) and thread.deadline <= now:
                self.wake(thread)

    def _let_time_pass(self) -> bool:
        """No thread can run. True if that has changed already."""
        clock, first = self.strategy.clock, self.timers.first()
        if not self._outside and not self._timeout_can_help():
            if not self.expects_signals:
                self.vm.observer.deadlocked()
        elif first and clock.is_virtual and not self._outside:
            clock.skip_to(first.deadline)
            self._wake_due()
            return True
        else:
            self._alarm.relative_deadline = max(first.deadline - clock.now(), 0) / 1e9 if first else math.inf
        return False

    def _timeout_can_help(self) -> bool:
        """A pool's idle workers time out only to end, which frees nobody who is not joining them."""
        idle, soon = set(), self.strategy.clock.now() + _WORTH_A_LOOK
        services = []
        for thread in self.timers.threads():
            if thread.service:
                services.append(thread)
            elif thread.deadline < soon or not is_idle_worker(thread):
                return True
            else:
                idle.add(thread)
        if any(map(runs_application_code, services)):  # a finalizer, or a cleaning action
            return True
        blocked = [thread for thread in self.vm.threads if thread not in idle and not thread.service]
        ends_by_itself = all(thread.daemon for thread in blocked)
        return bool(idle) and (ends_by_itself or any(wait_of(thread).owner in idle for thread in blocked))

    async def ring_alarms(self) -> None:
        """While threads run they watch the timers themselves. This task does so while none runs."""
        while True:
            self.offer_turn()
            with self._alarm:
                await trio.sleep_forever()
            self._alarm = trio.CancelScope()
            if self.current is None and (first := self.timers.first()):
                self.strategy.clock.skip_to(first.deadline)


def _abort(raise_cancel: object) -> Abort:
    return Abort.SUCCEEDED
