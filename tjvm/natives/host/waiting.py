"""How a thread waits for the operating system while the others run, and how it is woken early."""

import contextlib
import errno
import math
import select
from collections.abc import Sequence
from typing import TYPE_CHECKING

import trio

from tjvm.natives.host.status import failure

if TYPE_CHECKING:
    from tjvm.natives.host.resources import OpenFile, Resource
    from tjvm.threads.thread import JavaThread

RETRY_MILLISECONDS = 10  # for the few things that Linux cannot announce: file locks, a named pipe's reader

_DIRECT = {select.POLLIN: trio.lowlevel.wait_readable, select.POLLOUT: trio.lowlevel.wait_writable}


class Parked(Exception):
    """The thread has been blocked, and its native is to run again when it wakes."""


class _Wait:
    def __init__(self, milliseconds: int) -> None:
        self.scope = trio.CancelScope(
            relative_deadline=milliseconds / 1000 if milliseconds >= 0 else math.inf
        )
        self.is_woken = self.is_signalled = False

    def wake(self) -> None:
        self.is_woken = True
        self.scope.cancel()

    async def until_ready(self, descriptors: list[int], events: int) -> None:
        with self.scope:
            if len(descriptors) == 1 and events in _DIRECT:
                with contextlib.suppress(trio.BusyResourceError):
                    return await _DIRECT[events](descriptors[0])
            # Trio lets one task wait for one thing. Anything more needs a descriptor of its own.
            with select.epoll() as poller:
                for descriptor in descriptors:
                    poller.register(descriptor, events)
                await trio.lowlevel.wait_readable(poller)


class Waiters:
    has_parked = False  # a thread, since the last `forget`

    def __init__(self) -> None:
        self._by_thread: dict[int, _Wait] = {}
        self._by_file: dict[Resource, set[_Wait]] = {}
        self.written: dict[int, int] = {}  # by thread: how far a write had come when it was parked

    def after_call(self, thread: JavaThread) -> None:
        """The thread has called the system, which may have made a file ready. Trio sees that by itself."""

    def forget(self) -> None:
        """The threads are about to be those of another moment."""
        self.written.clear()

    def signal(self, thread_address: int) -> None:
        """If the thread is waiting, it stops with InterruptedError, as a system call does."""
        if wait := self._by_thread.get(thread_address):
            wait.is_signalled = True
            wait.wake()

    def wake_for(self, resource: Resource) -> None:
        """Trio must be done with a descriptor before it is closed."""
        for wait in self._by_file.pop(resource, ()):
            wait.wake()

    async def wait(
        self, thread: JavaThread, files: Sequence[OpenFile], events: int, milliseconds: int = -1
    ) -> bool:
        """Until one of the files may be ready or is closed, or (True) the time is up. -1 sets no limit."""
        clock, descriptors = thread.vm.scheduler.strategy.clock, [file.fileno() for file in files]
        deadline = clock.now() + milliseconds * 10**6
        wait = self._by_thread[thread.address] = _Wait(milliseconds)
        for file in files:
            self._by_file.setdefault(file, set()).add(wait)
        try:
            await thread.outside(wait.until_ready(descriptors, events))
        finally:
            if self._by_thread.get(thread.address) is wait:
                del self._by_thread[thread.address]
            for file in files:
                self._by_file.get(file, set()).discard(wait)
                if not self._by_file.get(file):
                    self._by_file.pop(file, None)
        if wait.is_signalled:
            raise failure(errno.EINTR)
        timed_out = wait.scope.cancelled_caught and not wait.is_woken
        if timed_out:
            clock.skip_to(deadline)  # or, on a virtual clock, the library would wait again
        return timed_out
