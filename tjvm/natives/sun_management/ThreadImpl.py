"""sun.management.ThreadImpl: ThreadMXBean, with its deadlock detection."""

import re
from collections.abc import Iterator
from struct import pack
from typing import TYPE_CHECKING, Any

from tjvm.classes.objects import JavaObject
from tjvm.engine.frames import StackFrame, read_value
from tjvm.heap.layout import ALIGNMENT, Header, Slot
from tjvm.heap.spaces import OLD
from tjvm.natives.java_lang.StackTraceElement import stack_trace_of
from tjvm.natives.java_lang.Thread import platform_threads
from tjvm.natives.registry import native
from tjvm.threads import records
from tjvm.threads.runtime import Runtime
from tjvm.threads.waits import cycles, wait_of

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread

_OBJECTS = "[Ljava/lang/Object;"
_TRACE = "[Ljava/lang/StackTraceElement;"
_NEW_INFO = f"(Ljava/lang/Thread;ILjava/lang/Object;Ljava/lang/Thread;JJJJ{_TRACE}{_OBJECTS}[I{_OBJECTS})V"
_OWNED_WAITS = records.ENTERING, records.PARKED
_UNKNOWN = -1
# How the handler that compilers put around a synchronized block begins: astore, aload, monitorexit.
_RELEASES = re.compile(rb"(?:[\x4b-\x4e]|\x3a.|\xc4\x3a..)?(?:[\x2a-\x2d]|\x19.|\xc4\x19..)\xc3", re.DOTALL)


class Monitoring:
    def __init__(self, vm: Runtime) -> None:
        clock = vm.scheduler.strategy.clock
        self.start_time = clock.since_epoch() - (clock.now() - vm.scheduler.began)
        self.cpu_time = True


def _by_id(thread: JavaThread, ids: list[int] | None) -> list[JavaThread | None]:
    """None asks for all of them, and the id 0 for the current one."""
    live = {each["tid"]: thread.vm.threads.of(each) for each in platform_threads(thread)}
    return list(live.values()) if ids is None else [live.get(id_) if id_ else thread for id_ in ids]


@native("getThreads")
def get_threads(thread: JavaThread) -> list[JavaObject]:
    return platform_threads(thread)


@native("resetPeakThreadCount0")
def reset_peak(thread: JavaThread) -> None:
    thread.vm.threads.peak = len(platform_threads(thread))


@native("setThreadCpuTimeEnabled0")
def enable_cpu_time(thread: JavaThread, enabled: bool) -> None:
    thread.vm.part(Monitoring).cpu_time = enabled


@native("getThreadTotalCpuTime0", "getThreadUserCpuTime0")
def get_cpu_time(thread: JavaThread, id_: int) -> int:
    (other,) = _by_id(thread, [id_]) if id_ else (thread,)
    return thread.vm.scheduler.time_run(other) if other else _UNKNOWN


@native("getThreadTotalCpuTime1", "getThreadUserCpuTime1")
def get_cpu_times(thread: JavaThread, ids: JavaObject, times: JavaObject) -> None:
    for index, other in enumerate(_by_id(thread, ids.elements())):
        times[index] = thread.vm.scheduler.time_run(other) if other else _UNKNOWN


@native("findMonitorDeadlockedThreads0")
def find_monitor_deadlocks(thread: JavaThread) -> list[JavaObject] | None:
    return _deadlocked(thread.vm, (records.ENTERING,))


@native("findDeadlockedThreads0")
def find_deadlocks(thread: JavaThread) -> list[JavaObject] | None:
    return _deadlocked(thread.vm, _OWNED_WAITS)


def _deadlocked(vm: Runtime, states: tuple[int, ...]) -> list[JavaObject] | None:
    owners = {each: wait_of(each).owner for each in vm.threads if each.state in states}
    return [each.java_object for cycle in cycles(owners) for each in cycle] or None


@native("getThreadInfo1")
async def get_infos(thread: JavaThread, ids: JavaObject, depth: int, infos: JavaObject) -> None:
    for index, info in enumerate(await dump_threads(thread, ids, False, False, depth)):
        infos[index] = info


@native("dumpThreads0")
async def dump_threads(
    thread: JavaThread, ids: JavaObject | None, monitors: bool, synchronizers: bool, depth: int
) -> list[JavaObject | None]:
    owned = list(_owned_synchronizers(thread.vm)) if synchronizers else []
    # Making a ThreadInfo runs Java code, which lets other threads move, so all are observed first.
    seen = [
        each and _observe(each, depth, monitors, owned)
        for each in _by_id(thread, ids.elements() if ids else None)
    ]
    return [
        await thread.new("java/lang/management/ThreadInfo", _NEW_INFO, *each) if each else None
        for each in seen
    ]


def _observe(thread: JavaThread, depth: int, monitors: bool, synchronizers: list[JavaObject]) -> list[Any]:
    """The arguments of ThreadInfo's constructor."""
    vm, array, java_object = thread.vm, thread.vm.classes.array_from, thread.java_object
    blocker = owner = None
    if thread.state in _OWNED_WAITS:
        _, blocker, owner = wait_of(thread)
    elif thread.state == records.WAITING and (blocker := thread.blocker):
        owner = vm.monitors.owner(blocker)
    trace = stack_trace_of(thread).elements()[: None if depth < 0 else depth] if depth else []
    held = [each for each in _monitors_by_depth(thread) if each[1] < len(trace)] if monitors else []
    counts = thread.block_counts
    return [
        java_object,
        java_object["holder"]["threadStatus"],
        blocker,
        owner and owner.java_object,
        counts[records.ENTERING],
        _UNKNOWN,
        counts[records.WAITING] + counts[records.PARKED] + counts[records.SLEEPING],
        _UNKNOWN,
        array(_TRACE, trace),
        array(_OBJECTS, [monitor for monitor, _ in held]),
        array("[I", [at for _, at in held]),
        array(_OBJECTS, [each for each in synchronizers if each["exclusiveOwnerThread"] == java_object]),
    ]


def _monitors_by_depth(thread: JavaThread) -> Iterator[tuple[JavaObject, int]]:
    """The thread keeps one stack of monitors, so each frame's code must tell how many of them are its own."""
    visible = (frame for frame in thread.frames() if not frame.is_hidden)
    depths = (depth for depth, frame in enumerate(visible) for _ in range(_count_monitors(frame)))
    for entry in range(thread.locks, thread.stack, Slot.SIZE):
        monitor, depth = read_value(thread.vm.classes, "L", entry), next(depths, _UNKNOWN)
        if thread.vm.monitors.owner(monitor) is thread:
            yield monitor, depth


def _count_monitors(frame: StackFrame) -> int:
    if (code := frame.java_method.info.code) is None:
        return bool(frame.locked)
    covering = {
        target for start, end, target, catches in code.handlers if start <= frame.bci < end and not catches
    }
    return bool(frame.locked) + sum(bool(_RELEASES.match(code.bytecode, target)) for target in covering)


def _owned_synchronizers(vm: Runtime) -> Iterator[JavaObject]:
    """Nothing lists them, so this searches the heap, once a collection has left only live objects there."""
    ownable = vm.classes.boot("java/util/concurrent/locks/AbstractOwnableSynchronizer")
    loaded = {address for loader in vm.classes.loaders.by_id for address in loader.classes.values()}
    shapes = [
        re.escape(pack("I", each)) for each in sorted(loaded) if ownable in vm.classes.at(each).ancestors
    ]
    vm.heap.collect(full=True)
    for match in re.finditer(b"|".join(shapes), vm.region.bytes[OLD.start : vm.heap.state.old_top]):
        address = OLD.start + match.start() - Header.shape.offset
        owner_word = vm.region.u32[address + ownable.field("exclusiveOwnerThread").offset >> 2]
        if address % ALIGNMENT == 0 and any(owner_word == each.java_object.reference for each in vm.threads):
            yield JavaObject(vm.classes, address)
