"""java.lang.ProcessHandleImpl. A start time tells a process from a later one with its id; 0 matches any."""

import os
import signal
from typing import TYPE_CHECKING

from tjvm.natives.host.calls import answer, constants, natives_that
from tjvm.natives.host.host import SUBPROCESSES, host_of
from tjvm.natives.host.processes import facts_of
from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread

_NOT_A_CHILD = -2

constants(__name__, initNative=None)


@native("getCurrentPid0")
def current(thread: JavaThread) -> int:
    return os.getpid()


@native("isAlive0")
def start_time(thread: JavaThread, pid: int) -> int:
    facts = facts_of(pid)
    return facts.started if facts else -1


@native("parent0")
def parent(thread: JavaThread, pid: int, started: int) -> int:
    facts = facts_of(pid)
    return facts.parent if facts and started in (0, facts.started) else -1


@native("getProcessPids0")
def list_children(
    thread: JavaThread, pid: int, pids: JavaObject, parents: JavaObject | None, start_times: JavaObject | None
) -> int:
    """Of every process, for a pid of 0. The count may be more than fits, and then the library asks again."""
    everyone = ((int(name), facts_of(int(name))) for name in os.listdir("/proc") if name.isdigit())
    # Carriers and the compiler are left out, or a program that ends its children would end the VM.
    own_pid, launched = os.getpid(), host_of(thread).children
    found = [
        (each, facts.parent, facts.started)
        for each, facts in everyone
        if facts and pid in (0, facts.parent) and (facts.parent != own_pid or each in launched)
    ]
    for index, values in enumerate(found[: pids.length]):
        for array, value in zip((pids, parents, start_times), values, strict=True):
            if array:
                array[index] = value
    return len(found)


@natives_that(answer(False))("destroy0")
def destroy(thread: JavaThread, pid: int, started: int, forcibly: bool) -> bool:
    host_of(thread).permit(SUBPROCESSES, "end another process")
    if pid <= 0 or started not in (0, start_time(thread, pid)):
        return False
    os.kill(pid, signal.SIGKILL if forcibly else signal.SIGTERM)
    return True


@native("waitForProcessExit0")
async def wait_for(thread: JavaThread, pid: int, reap: bool) -> int:
    children = host_of(thread).children
    if pid not in children:
        return _NOT_A_CHILD
    status = await children[pid].exit_status(thread)
    if reap:
        children.pop(pid, None)
    return status
