"""Sends busy threads to carriers, and brings them home.

To the scheduler, a thread that is away is blocked. Any trap wakes it. The trap has had no effect, so the
thread meets it again at home, where its task handles it as usual.
"""

import os
import select
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import trio

from tjvm.engine.jit.records import JIT_STATE, JitState
from tjvm.engine.records import MEMORY, SLICE, EngineState
from tjvm.heap.region import ENGINE_STATE
from tjvm.threads.carriers.errors import REFUSED
from tjvm.threads.carriers.files import SharedFiles
from tjvm.threads.carriers.policy import Policy
from tjvm.threads.records import CARRIED
lazy from tjvm.threads.carriers.carrier import Carrier

if TYPE_CHECKING:
    from tjvm.heap.offheap import Mapping
    from tjvm.threads.carriers.carrier import Carrier
    from tjvm.threads.runtime import Runtime
    from tjvm.threads.settings import Settings
    from tjvm.threads.thread import JavaThread


def runs_in_parallel(settings: Settings) -> bool:
    """A seed or a trace needs one order of events. And Python publishes classes by plain stores, which only
    a processor with total store order shows to others in order."""
    return (
        settings.procs > 1 and settings.seed is None and not settings.trace and os.uname().machine == "x86_64"
    )


class Carriers:
    def __init__(self, vm: Runtime) -> None:
        self._vm = vm
        self.started: list[Carrier] = []
        self._idle: list[Carrier] = []
        self._may_start = vm.settings.procs - 1
        self._pausing = False
        self._answers = select.epoll()
        self._files, self._policy = SharedFiles(), Policy()
        self._engine, self._jit = EngineState(vm.region, ENGINE_STATE), JitState(vm.region, JIT_STATE)
        self._switch, vm.trap_handlers[SLICE] = vm.trap_handlers[SLICE], self._slice_ended
        vm.recall = self.recall
        vm.heap.stop_the_world = self.paused
        vm.heap.off_heap.on_map = self._file_mapped
        vm.cleanup.callback(self._close)

    def _slice_ended(self, thread: JavaThread) -> Awaitable[None] | None:
        if self.started:
            self._hear_all()
        # Releasing a contended monitor ends a slice too, and is no sign of being busy.
        if not self._engine.released_contended and not self._files.unshareable:
            self._policy.slice_used(thread)
            if self._vm.scheduler.runnable and self._policy.may_leave(thread):
                if self._idle:
                    self._vm.scheduler.block(thread, CARRIED)
                    self._engine.carried += 1
                    self._idle.pop().take(thread)
                    return None
                if self._may_start and self._policy.wants_more_carriers():
                    self._start_more()
        return self._switch(thread)

    def _start_more(self) -> None:
        starting = sum(not carrier.ready for carrier in self.started)
        for _ in range(min(len(self._vm.scheduler.runnable) - starting, self._may_start)):
            try:
                carrier = Carrier(self._vm.region, self._files)
            except OSError:  # out of processes or descriptors: the program is only slower for it
                self._may_start = 0
                return
            if not self.started:
                self._vm.nursery.start_soon(self._listen)
            self._may_start -= 1
            self.started.append(carrier)
            self._answers.register(carrier, select.EPOLLIN)

    async def _listen(self) -> None:
        while True:
            await trio.lowlevel.wait_readable(self._answers.fileno())
            self._hear_all()
            self._vm.scheduler.offer_turn()

    def _hear_all(self) -> None:
        # One at a time, since a collection for one carrier takes the answers of the others.
        for _ in self.started:
            if not (events := self._answers.poll(0, 1)):
                return
            self._hear(next(carrier for carrier in self.started if carrier.fileno() == events[0][0]))

    def _hear(self, carrier: Carrier) -> None:
        if (thread := carrier.thread) is None:  # it has started, or else died
            carrier.ready = True
            if carrier.receive() == self._vm.kernel.source_key:  # tjvm may have been upgraded meanwhile
                self._idle.append(carrier)
            return
        trap = carrier.await_trap()
        if trap != MEMORY:
            self._bring_home(carrier, trap)
            return
        with self.paused():
            if not self._vm.heap.make_room(thread.address, thread.trap_argument):
                self._bring_home(carrier, trap)

    def _bring_home(self, carrier: Carrier, trap: int) -> None:
        thread, carrier.thread = carrier.thread, None
        assert thread
        self._engine.carried -= 1
        self._policy.came_home(thread, carrier.trip_seconds)
        self._vm.scheduler.wake(thread)
        self._jit.spare_until = 0
        if trap != REFUSED:
            self._idle.append(carrier)

    def _ask_to_stop(self, thread: JavaThread) -> None:
        """Compiled code would go on for any spare slices, which are meant for the thread at home."""
        self._jit.spare_until = 0
        thread.stay = False

    def recall(self, thread: JavaThread) -> None:
        """Bring a thread home now, so that its stack can be read."""
        carrier = next(carrier for carrier in self.started if carrier.thread is thread)
        self._ask_to_stop(thread)
        self._bring_home(carrier, carrier.await_trap() if carrier.running else SLICE)
        self._vm.scheduler.offer_turn()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stop the world. Threads that have no trap of their own go on in their carriers afterwards."""
        away = {carrier: carrier.thread for carrier in self.started if carrier.thread}
        outermost, self._pausing = not self._pausing, True
        for thread in away.values():
            self._ask_to_stop(thread)
        for carrier in away:
            if carrier.running and (trap := carrier.await_trap()) not in (SLICE, MEMORY):
                self._bring_home(carrier, trap)
        yield
        if outermost:
            self._pausing = False
            for carrier in away:
                if carrier.thread and self._files.unshareable:
                    self._bring_home(carrier, SLICE)
                elif carrier.thread:
                    carrier.go_on()

    def _file_mapped(self, address: int, mapping: Mapping | None) -> None:
        with self.paused():
            self._files.note(address, mapping)

    def _close(self) -> None:
        for carrier in self.started:
            carrier.close()
        self._answers.close()
        self._files.close()
