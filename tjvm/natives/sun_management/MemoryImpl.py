"""sun.management.MemoryImpl: MemoryMXBean."""

from typing import TYPE_CHECKING

from tjvm.natives.registry import native
from tjvm.natives.sun_management.memory_pools import (
    HEAP_POOLS,
    METASPACE,
    POOLS_OF,
    Pools,
    Usage,
    beans,
    new_usage,
)

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread


@native("getMemoryPools0")
async def get_pools(thread: JavaThread) -> list[JavaObject | None]:
    return await beans(thread, (METASPACE, *HEAP_POOLS))


@native("getMemoryManagers0")
async def get_managers(thread: JavaThread) -> list[JavaObject | None]:
    return await beans(thread, POOLS_OF)


@native("getMemoryUsage0")
async def get_usage(thread: JavaThread, this: JavaObject, of_heap: bool) -> JavaObject:
    heap = thread.vm.heap
    whole = Usage(min(heap.used, heap.committed), heap.committed, heap.limit)
    return await new_usage(thread, whole if of_heap else thread.vm.part(Pools).measure()[METASPACE])
