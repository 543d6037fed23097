"""jdk.internal.misc.Signal."""

import signal

from tjvm.natives.registry import native
from tjvm.threads.signals import Signals
from tjvm.threads.thread import JavaThread


@native("findSignal0")
def find_signal(thread: JavaThread, name: str) -> int:
    return int(signal.Signals.__members__.get(f"SIG{name}", -1))


@native("handle0")
def handle(thread: JavaThread, number: int, handler: int) -> int:
    return thread.vm.part(Signals).install(thread, number, handler)


@native("raise0")
def raise_signal(thread: JavaThread, number: int) -> None:
    thread.vm.part(Signals).deliver(number)
