"""Contended monitors and wait sets. The kernel does the rest: see engine.locking."""

from typing import TYPE_CHECKING

from tjvm.classes.errors import JavaError
from tjvm.engine import locking
from tjvm.engine.records import HAS_ENTRANTS, HAS_WAITERS, LOCK_FLAGS, OWNER_SHIFT, SEVERAL, EngineState
from tjvm.heap.layout import ALIGNMENT_BITS, Header
from tjvm.heap.region import ENGINE_STATE
from tjvm.threads.parking import check_interrupt
from tjvm.threads.records import BEGINNING, BLOCKED, ENTERING, NOTIFIED, RUNNABLE, WAITING

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.runtime import Runtime
    from tjvm.threads.thread import JavaThread


class Monitors:
    def __init__(self, vm: Runtime) -> None:
        self._vm = vm
        self._engine = EngineState.overlay()(vm.region, ENGINE_STATE)
        self._set, self._keep = vm.kernel[locking.set_lock_bits], vm.kernel[locking.keep_lock_bits]
        self._swap = vm.kernel[locking.swap_word]
        self._note_release = vm.kernel[locking.note_release]
        vm.heap.after_collection.append(self._objects_moved)

    def _objects_moved(self, full: bool) -> None:
        if self._engine.released_contended:
            self._engine.released_contended = SEVERAL

    def owner(self, monitor: JavaObject) -> JavaThread | None:
        index = Header.lock.read(self._vm.region, monitor.address) >> OWNER_SHIFT
        return self._vm.threads[index] if index else None

    def await_entry(self, thread: JavaThread, monitor: JavaObject) -> None:
        # The flag goes up before the owner is checked, so an owner in another process cannot miss it.
        if self._set(monitor.address, HAS_ENTRANTS) >> OWNER_SHIFT:
            self._vm.scheduler.block(thread, ENTERING, monitor)
        elif monitor.address not in self._vm.scheduler.queues.of(ENTERING):
            self._keep(monitor.address, ~HAS_ENTRANTS)

    def wake_entrants(self) -> None:
        """Wake one entrant of each monitor that has come free. It must still win the lock for itself."""
        if not (released := self._engine.released_contended):
            return
        # Atomic, so that the lock words are read only afterwards and no carrier's release goes unseen.
        while not self._swap(ENGINE_STATE + EngineState.released_contended.offset, released, 0):
            released = SEVERAL
        scheduler = self._vm.scheduler
        queues = scheduler.queues.of(ENTERING)
        self._engine.may_barge = self._engine.real_time
        for address in list(queues) if released == SEVERAL else [released % 2**32 << ALIGNMENT_BITS]:
            if not (queue := queues.get(address)):
                continue
            if Header.lock.read(self._vm.region, address) >> OWNER_SHIFT:
                self._engine.may_barge = False  # so that no entrant starves
            else:
                scheduler.wake(queue[scheduler.strategy.choose(queue)])
                if not queue:
                    self._keep(address, ~HAS_ENTRANTS)

    def wait(self, thread: JavaThread, monitor: JavaObject, timeout: int | None) -> None:
        """The thread's own stack of monitors stays as it is, so its depth of recursion comes back with it."""
        if thread.phase == BEGINNING:
            self._check_owner(thread, monitor)
            check_interrupt(thread)
            thread.phase = BLOCKED
            self._vm.scheduler.block(thread, WAITING, monitor, timeout)
            self._set(monitor.address, HAS_WAITERS)
            if self._keep(monitor.address, LOCK_FLAGS) & HAS_ENTRANTS:
                self._note_release(monitor.address)
        elif self._acquire(thread, monitor):
            notified, thread.phase = thread.phase == NOTIFIED, BEGINNING
            if not notified:  # or else the notification would be lost
                check_interrupt(thread)

    def _acquire(self, thread: JavaThread, monitor: JavaObject) -> bool:
        while thread.state == RUNNABLE:
            free = Header.lock.read(self._vm.region, monitor.address) & LOCK_FLAGS
            if self._swap(monitor.address + Header.lock.offset, free, free | thread.index << OWNER_SHIFT):
                return True
            self.await_entry(thread, monitor)
        return False

    def notify(self, thread: JavaThread, monitor: JavaObject, everyone: bool) -> None:
        """A notified thread goes straight from the wait set to the entrants."""
        self._check_owner(thread, monitor)
        scheduler = self._vm.scheduler
        waiters = scheduler.queues.of(WAITING).get(monitor.address)
        if waiters:
            for waiter in list(waiters) if everyone else [waiters[scheduler.strategy.choose(waiters)]]:
                waiter.phase = NOTIFIED
                self.await_entry(waiter, monitor)
        if not waiters:
            self._keep(monitor.address, ~HAS_WAITERS)

    def _check_owner(self, thread: JavaThread, monitor: JavaObject) -> None:
        if self.owner(monitor) is not thread:
            raise JavaError("java/lang/IllegalMonitorStateException", "current thread is not owner")
