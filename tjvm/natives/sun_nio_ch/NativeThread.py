"""sun.nio.ch.NativeThread: closing a channel wakes the threads that are blocked on it."""

from typing import TYPE_CHECKING

from tjvm.natives.host.calls import constants
from tjvm.natives.host.host import host_of
from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.threads.thread import JavaThread

constants(__name__, init=None, supportPendingSignals0=False)


@native("current0")
def current(thread: JavaThread) -> int:
    return thread.address


@native("signal0")
def signal_(thread: JavaThread, address: int) -> None:
    host_of(thread).waiters.signal(address)
