"""java.lang.Runtime."""

from tjvm.classes.objects import JavaObject
from tjvm.natives.registry import native
from tjvm.threads.thread import JavaThread


@native("availableProcessors")
def available_processors(thread: JavaThread, this: JavaObject) -> int:
    return thread.vm.scheduler.strategy.processors


@native("maxMemory")
def max_memory(thread: JavaThread, this: JavaObject) -> int:
    return thread.vm.heap.limit


@native("totalMemory")
def total_memory(thread: JavaThread, this: JavaObject) -> int:
    return thread.vm.heap.committed


@native("freeMemory")
def free_memory(thread: JavaThread, this: JavaObject) -> int:
    return max(thread.vm.heap.committed - thread.vm.heap.used, 0)


@native("gc")
def collect(thread: JavaThread, this: JavaObject) -> None:
    thread.vm.heap.collect(full=True)
