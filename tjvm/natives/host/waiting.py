"""How a thread waits for the operating system while the others run, and how it is woken early."""

from __future__ import annotations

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


class Waiters:
    def __init__(self) -> None:
        self._by_thread: dict[int, trio.CancelScope] = {}
        self._by_file: dict[Resource, set[trio.CancelScope]] = {}
        self._signalled: set[trio.CancelScope] = set()

    def signal(self, thread_address: int) -> None:
        """If the thread is waiting, it stops with InterruptedError, as a system call does."""
        if scope := self._by_thread.get(thread_address):
            self._signalled.add(scope)
            scope.cancel()

    def wake_for(self, resource: Resource) -> None:
        for scope in self._by_file.get(resource, ()):
            scope.cancel()

    async def wait(
        self, thread: JavaThread, files: Sequence[OpenFile], events: int, milliseconds: int = -1
    ) -> bool:
        """Until one of the files may be ready or is closed, or (True) the time is up. -1 sets no limit."""
        clock = thread.vm.scheduler.strategy.clock
        deadline = clock.now() + milliseconds * 10**6
        scope = self._by_thread[thread.address] = trio.CancelScope()
        for file in files:
            self._by_file.setdefault(file, set()).add(scope)
        try:
            # Trio allows a descriptor one waiter, so each wait has a descriptor of its own.
            with select.epoll() as poller:
                for file in files:
                    poller.register(file.fileno(), events)
                seconds = milliseconds / 1000 if milliseconds >= 0 else math.inf
                if timed_out := await thread.outside(_times_out(poller, scope, seconds)):
                    clock.skip_to(deadline)  # or, on a virtual clock, the library would wait again
            if scope in self._signalled:
                raise failure(errno.EINTR)
            return timed_out
        finally:
            self._signalled.discard(scope)
            if self._by_thread.get(thread.address) is scope:
                del self._by_thread[thread.address]
            for file in files:
                self._by_file[file].discard(scope)
                if not self._by_file[file]:
                    del self._by_file[file]


async def _times_out(poller: select.epoll, scope: trio.CancelScope, seconds: float) -> bool:
    try:
        with scope, trio.move_on_after(seconds) as timeout:
            await trio.lowlevel.wait_readable(poller)
    finally:
        trio.lowlevel.notify_closing(poller)
    return timeout.cancelled_caught
