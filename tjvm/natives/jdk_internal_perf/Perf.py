"""jdk.internal.perf.Perf. Its counters count, but no tool outside can read them."""

from tjvm.classes.objects import JavaObject
from tjvm.natives.registry import native
from tjvm.threads.thread import JavaThread


@native("createLong")
async def create_long(
    thread: JavaThread, this: JavaObject, name: JavaObject, variability: int, units: int, value: int
) -> JavaObject:
    address = thread.vm.heap.off_heap.allocate(8)
    thread.vm.region.i64[address // 8] = value
    return await thread.new("java/nio/DirectByteBuffer", "(JJ)V", address, 8)


@native("highResCounter")
def counter(thread: JavaThread, this: JavaObject) -> int:
    return thread.vm.scheduler.strategy.clock.now()


@native("highResFrequency")
def frequency(thread: JavaThread, this: JavaObject) -> int:
    return 10**9
