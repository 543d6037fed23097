"""Waiting in a sandbox that has no network and no children.

Only the program's own threads can then make a pipe or a selector ready. So a thread that waits for one is
parked, like one that waits for a lock: the schedule says when it goes on, and waiting for ever is a deadlock.
"""

import errno
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, override

from tjvm.natives.host.status import failure
from tjvm.natives.host.waiting import Parked, Waiters
from tjvm.threads.records import PARKED, RUNNABLE

if TYPE_CHECKING:
    from tjvm.natives.host.resources import OpenFile, Resource
    from tjvm.threads.thread import JavaThread


@dataclass
class _Wait:
    thread: JavaThread
    files: Sequence[OpenFile]
    events: int
    deadline: int | None
    is_signalled: bool = False

    def wake(self) -> None:
        if self.thread.state == PARKED:
            self.thread.vm.scheduler.wake(self.thread)


class SealedWaiters(Waiters):
    def __init__(self) -> None:
        super().__init__()
        self._parked: dict[int, _Wait] = {}  # by thread, until its native has run to its end

    @override
    async def wait(
        self, thread: JavaThread, files: Sequence[OpenFile], events: int, milliseconds: int = -1
    ) -> bool:
        scheduler = thread.vm.scheduler
        now = scheduler.strategy.clock.now()
        deadline = now + milliseconds * 10**6 if milliseconds >= 0 else None
        wait = self._parked.pop(thread.address, None) or _Wait(thread, files, events, deadline)
        if wait.is_signalled:
            raise failure(errno.EINTR)
        if wait.deadline is not None and wait.deadline <= now:
            return True
        wait.files, self._parked[thread.address], self.has_parked = files, wait, True
        scheduler.block(thread, PARKED, timeout=wait.deadline and wait.deadline - now)
        raise Parked

    @override
    def signal(self, thread_address: int) -> None:
        if wait := self._parked.get(thread_address):
            wait.is_signalled = True
            wait.wake()

    @override
    def wake_for(self, resource: Resource) -> None:
        for wait in self._parked.values():
            if resource in wait.files:
                wait.files = ()
                wait.wake()

    @override
    def after_call(self, thread: JavaThread) -> None:
        if thread.state == RUNNABLE:
            self._parked.pop(thread.address, None)
        for wait in self._parked.values():
            if any(file.ready(wait.events) for file in wait.files):
                wait.wake()

    @override
    def forget(self) -> None:
        super().forget()
        self._parked.clear()
        self.has_parked = False
