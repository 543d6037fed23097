"""Signals: those that Java code handles, and SIGQUIT for a thread dump."""

import signal
from typing import TYPE_CHECKING

import trio

from tjvm.threads import dump
from tjvm.threads.waits import runs_application_code

if TYPE_CHECKING:
    from tjvm.threads.runtime import Runtime
    from tjvm.threads.thread import JavaThread

# Handlers, as jdk.internal.misc.Signal numbers them.
_REFUSED, _DEFAULT, _IGNORED, _IN_JAVA = -1, 0, 1, 2
_RESERVED = (signal.SIGQUIT, signal.SIGKILL, signal.SIGSTOP, signal.SIGSEGV, signal.SIGFPE, signal.SIGILL)
_SHUTDOWN = (signal.SIGHUP, signal.SIGINT, signal.SIGTERM)


class Signals:
    def __init__(self, vm: Runtime) -> None:
        self._vm = vm
        self._handlers: dict[int, int] = vm.region.mirrored({})
        self._listening: set[int] | None = None  # None while the process's signals are its embedder's

    def listen(self) -> None:
        """Take over the process's signals until the VM halts."""
        self._listening = set()
        self._listen_for(signal.SIGQUIT)

    def _listen_for(self, number: int) -> None:
        async def receive() -> None:
            with trio.open_signal_receiver(number) as received:
                async for _ in received:
                    self.deliver(number)

        if self._listening is not None and number not in self._listening:
            self._listening.add(number)
            self._vm.nursery.start_soon(receive)

    def install(self, thread: JavaThread, number: int, handler: int) -> int:
        """Gives the handler that was there."""
        if number in _RESERVED:
            return _REFUSED
        if number in _SHUTDOWN and signal.getsignal(number) is signal.SIG_IGN:  # as under nohup
            return _IGNORED
        self._listen_for(number)
        if handler == _IN_JAVA and self._listening is not None and runs_application_code(thread):
            self._vm.scheduler.expects_signals = True
        previous, self._handlers[number] = self._handlers.get(number, _DEFAULT), handler
        return previous

    def deliver(self, number: int) -> None:
        handler = self._handlers.get(number, _DEFAULT)
        if number == signal.SIGQUIT:
            self._vm.say(dump.thread_dump(self._vm))
        elif handler == _IN_JAVA:
            self._vm.lifecycle.dispatch_signal(number)
        elif handler == _DEFAULT:
            self._vm.halt(128 + number)
