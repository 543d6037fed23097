"""Sleeping, parking and interrupts."""

from typing import TYPE_CHECKING

from tjvm.classes.errors import JavaError
from tjvm.threads.records import BEGINNING, BLOCKED, PARKED, SLEEPING, WAITING

if TYPE_CHECKING:
    from tjvm.threads.thread import JavaThread

VIRTUAL_THREAD = "java/lang/BaseVirtualThread"


def check_interrupt(thread: JavaThread, message: str | None = None) -> None:
    if thread.is_interrupted:
        thread.java_object["interrupted"] = False
        raise JavaError("java/lang/InterruptedException", message)


def sleep(thread: JavaThread, nanoseconds: int) -> None:
    woken, thread.phase = thread.phase == BLOCKED, BEGINNING
    if thread.is_interrupted:
        is_virtual = thread.java_object.klass.is_subtype_of(thread.vm.classes.boot(VIRTUAL_THREAD))
        check_interrupt(thread, None if is_virtual else "sleep interrupted")
    if not woken:
        thread.phase = BLOCKED
        thread.vm.scheduler.block(thread, SLEEPING, timeout=nanoseconds)


def park(thread: JavaThread, timeout: int | None) -> None:
    thread.vm.scheduler.finish_unpark()
    returns = thread.phase == BLOCKED or thread.permit or (timeout is not None and timeout <= 0)
    thread.phase, thread.permit = BEGINNING, False
    if not returns and not thread.is_interrupted:
        thread.phase = BLOCKED
        thread.vm.scheduler.block(thread, PARKED, timeout=timeout)


def unpark(thread: JavaThread) -> None:
    thread.permit = True
    if thread.state == PARKED:
        thread.vm.scheduler.wake(thread)


def interrupt(thread: JavaThread) -> None:
    """The library has set the thread's flag already, and it may have been seen and cleared since."""
    unpark(thread)
    if thread.state in (SLEEPING, WAITING) and thread.is_interrupted:
        thread.vm.scheduler.wake(thread)
