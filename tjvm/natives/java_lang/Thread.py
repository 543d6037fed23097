"""java.lang.Thread."""

from tjvm.classes.objects import JavaObject
from tjvm.natives.java_lang.StackTraceElement import stack_trace_of
from tjvm.natives.registry import native
from tjvm.threads import parking
from tjvm.threads.runtime import Runtime
from tjvm.threads.thread import JavaThread

_FIRST_FREE_ID = 4  # the main thread has 3


class _ThreadIds:
    """The library counts them with Unsafe, off the heap."""

    def __init__(self, vm: Runtime) -> None:
        self.address = vm.heap.off_heap.allocate(8)
        vm.region.i64[self.address // 8] = _FIRST_FREE_ID


@native("getNextThreadIdOffset")
def next_thread_id_offset(thread: JavaThread) -> int:
    return thread.vm.part(_ThreadIds).address


@native("start0")
def start(thread: JavaThread, this: JavaObject) -> None:
    thread.vm.lifecycle.start(thread, this)


@native("yield0")
def yield_turn(thread: JavaThread) -> None:
    thread.budget = 0


@native("sleepNanos0")
def sleep(thread: JavaThread, nanoseconds: int) -> None:
    parking.sleep(thread, nanoseconds)


@native("interrupt0")
def interrupt(thread: JavaThread, this: JavaObject) -> None:
    if other := thread.vm.threads.of(this):
        parking.interrupt(other)


@native("holdsLock")
def holds_lock(thread: JavaThread, monitor: JavaObject) -> bool:
    return thread.vm.monitors.owner(monitor) is thread


@native("setPriority0")
def set_priority(thread: JavaThread, this: JavaObject, priority: int) -> None:
    """As on HotSpot for Linux, a priority is kept but has no effect."""
    this["holder"]["priority"] = priority


@native("setNativeName")
def set_native_name(thread: JavaThread, this: JavaObject, name: JavaObject) -> None:
    """No thread of the operating system stands behind a Java thread."""


@native("getThreads")
def platform_threads(thread: JavaThread) -> list[JavaObject]:
    virtual = thread.vm.classes.boot(parking.VIRTUAL_THREAD)
    every = (each.java_object for each in thread.vm.threads)
    return [
        e for e in every if e.address and e["eetop"] and e["holder"] and not e.klass.is_subtype_of(virtual)
    ]


@native("getStackTrace0")
def get_stack_trace(thread: JavaThread, this: JavaObject) -> JavaObject | None:
    other = thread.vm.threads.of(this)
    return stack_trace_of(other) if other else None


@native("dumpThreads")
def dump_threads(thread: JavaThread, threads: JavaObject) -> list[JavaObject | None]:
    return [get_stack_trace(thread, each) for each in threads.elements()]


@native("findScopedValueBindings")
def find_scoped_value_bindings(thread: JavaThread) -> JavaObject | None:
    """After a StackOverflowError, the library finds them again in the arguments of `runWith`."""
    for frame in thread.frames():
        method = frame.java_method
        if method.name == "runWith" and method.holder.name in (
            "java/lang/Thread",
            "java/lang/ScopedValue$Carrier",
        ):
            bindings: JavaObject | None = frame.local("L", 1)
            return bindings
    return None
