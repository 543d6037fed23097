"""The scheduler of a search: it asks a director who runs next, and keeps its tasks between runs."""

import hashlib
from collections.abc import Awaitable, Sequence
from typing import TYPE_CHECKING

import trio
from trio.lowlevel import current_task, reschedule, wait_task_rescheduled

from tjvm.threads.records import OUTSIDE, QUEUED, RUNNABLE
from tjvm.threads.scheduler import Scheduler
from tjvm.threads.strategy import Clock, VirtualClock

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.runtime import Runtime
    from tjvm.threads.thread import JavaThread


_SLICE = 1_000_000  # calls and jumps between two looks at whether time is up


class Director:
    """Makes every choice, as the VM's strategy. This one serves before the snapshot: it takes the oldest."""

    __slots__ = ("_vm", "clock", "draws")
    processors = 4

    def __init__(self, vm: Runtime | None = None, errand: int = 0) -> None:
        """The time and the entropy that an errand gets depend on its number, and not on the earlier ones."""
        self.clock: Clock = VirtualClock()
        self.clock.skip_to(self.clock.now() + errand * 10**6)
        self.draws = errand << 32
        self._vm = vm

    def choose(self, threads: Sequence[JavaThread]) -> int:
        return 0

    def time_slice(self) -> int:
        return _SLICE

    def entropy(self, size: int) -> bytes:
        self.draws += 1
        return hashlib.shake_128(b"%d" % self.draws).digest(size)

    def deadline(self, thread: JavaThread, timeout: int) -> int:
        return self.clock.now() + timeout

    def moved(self, thread: JavaThread, state: int, deadline: int) -> None:
        """The thread has blocked, or been woken."""

    def has_last_words(self, thread: JavaThread) -> bool:
        """The thread has run out of code. True if it has been given one more call."""
        return False

    def next_thread(self) -> JavaThread | None:
        """None gives the turn back to whoever called `Turns.play`, once no thread is outside."""
        assert self._vm
        self._vm.monitors.wake_entrants()
        threads = list(self._vm.threads)
        ready = [thread for thread in threads if thread.state == RUNNABLE]
        timed = [thread for thread in threads if thread.deadline and not thread.service]
        main = self._vm.lifecycle.main
        if main in ready and not (main.errand or main in self._vm.scheduler.busy):  # type: ignore[attr-defined]
            ready.remove(main)
            timed = []
        if timed and not ready:
            ready = [min(timed, key=lambda thread: thread.deadline)]
            self.clock.skip_to(ready[0].deadline)
        if not ready:
            return None
        chosen = min(ready, key=lambda thread: thread.ticket)
        self._vm.scheduler.wake(chosen)  # to the back of the queue
        chosen.budget = _SLICE
        return chosen

    @property
    def is_over(self) -> bool:
        return False


class Turns(Scheduler):
    """A task that sleeps outside any call from Python holds no state, so it can serve whichever thread a
    restore puts in its record. That saves starting and ending tasks in every schedule."""

    strategy: Director

    def __init__(self, vm: Runtime) -> None:
        self.busy: set[JavaThread] = set()  # in an errand, or outside
        self._scopes: dict[JavaThread, trio.CancelScope] = {}
        self._player: trio.lowlevel.Task | None = None
        vm.heap.after_collection.remove(vm.scheduler._objects_moved)
        super().__init__(vm, Director(vm))

    def _index(self, thread: JavaThread, state: int, deadline: int) -> None:
        if state in QUEUED:
            self.queues.add(thread, state)

    def _move(self, thread: JavaThread, state: int, blocker: JavaObject | None, deadline: int) -> None:
        super()._move(thread, state, blocker, deadline)
        self.strategy.moved(thread, state, deadline)

    def block(
        self, thread: JavaThread, state: int, blocker: JavaObject | None = None, timeout: int | None = None
    ) -> None:
        deadline = 0 if timeout is None else min(self.strategy.deadline(thread, timeout), 2**63 - 1)
        self._move(thread, state, blocker, deadline)

    async def play(self, director: Director) -> None:
        """Let threads run until the director names none."""
        self.strategy = director
        self._player = current_task()
        self.pass_turn()
        await wait_task_rescheduled(lambda raise_cancel: trio.lowlevel.Abort.SUCCEEDED)

    def pass_turn(self) -> None:
        self.current = chosen = self.strategy.next_thread()
        if chosen is None:
            if self._player and (self.strategy.is_over or not self._anyone_outside()):
                player, self._player = self._player, None
                reschedule(player)
        elif task := chosen.sleeping_task:
            chosen.sleeping_task = None
            reschedule(task)
        elif not chosen.has_task:
            chosen.has_task = True
            self.vm.nursery.start_soon(self._serve, chosen)

    def _anyone_outside(self) -> bool:
        return any(thread.state == OUTSIDE and not thread.service for thread in self.busy)

    def give_way(self, thread: JavaThread) -> Awaitable[None] | None:
        """As `switch`, for a trap handler: there is nothing to await if the thread is chosen again."""
        self.pass_turn()
        return None if self.current is thread else self.take_turn(thread)

    async def switch(self, thread: JavaThread) -> None:
        self.pass_turn()
        await self.take_turn(thread)

    async def outside[Result](self, thread: JavaThread, operation: Awaitable[Result]) -> Result:
        self.busy.add(thread)
        self.block(thread, OUTSIDE)
        self.pass_turn()
        try:
            return await operation
        finally:
            if not self._scopes[thread].cancel_called and not self.vm.halted:
                self.wake(thread)
                if self._player:
                    self.offer_turn()
                await self.take_turn(thread)
                self.busy.discard(thread)

    def offer_turn(self) -> None:
        if self.current is None and self._player:
            self.pass_turn()

    async def _serve(self, thread: JavaThread) -> None:
        while True:
            with trio.CancelScope() as self._scopes[thread]:
                while True:
                    await self.take_turn(thread)
                    await self._live(thread)
            thread.pending_calls = 0
            self.busy.discard(thread)

    async def _live(self, thread: JavaThread) -> None:
        errand, thread.errand = thread.errand, None
        if errand:
            self.busy.add(thread)
            await errand(thread)
            self.busy.discard(thread)
            self.pass_turn()
        else:
            await thread.run()
            while self.strategy.has_last_words(thread):
                await thread.run()
            self.vm.lifecycle.end(thread)

    @property
    def is_settled(self) -> bool:
        """Whether the region holds the whole state, so that a snapshot can be taken."""
        return not self.busy and not any(thread.pending_calls for thread in self._scopes)

    async def unwind(self, *also: JavaThread) -> None:
        """Drop what Python is in the middle of for any thread. The region is then fit only for a restore."""
        self.current = None
        stuck = [
            thread for thread in self._scopes if thread.pending_calls or thread in self.busy or thread in also
        ]
        scopes = [(thread, self._scopes[thread]) for thread in stuck]
        for _, scope in scopes:
            scope.cancel()
        while any(self._scopes[thread] is scope for thread, scope in scopes):
            await trio.lowlevel.checkpoint()
