"""sun.management.MemoryPoolImpl. The pools declare that they have no thresholds."""

from typing import TYPE_CHECKING

from tjvm.natives.registry import native
from tjvm.natives.sun_management.memory_pools import (
    POOLS_OF,
    Pools,
    beans,
    new_usage,
)

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread


@native("getMemoryManagers0")
async def get_managers(thread: JavaThread, this: JavaObject) -> list[JavaObject | None]:
    return await beans(thread, [name for name, pools in POOLS_OF.items() if this["name"].text in pools])


@native("getUsage0")
async def get_usage(thread: JavaThread, this: JavaObject) -> JavaObject:
    return await new_usage(thread, thread.vm.part(Pools).measure()[this["name"].text])


@native("getPeakUsage0")
async def get_peak_usage(thread: JavaThread, this: JavaObject) -> JavaObject:
    pools = thread.vm.part(Pools)
    pools.note_peaks()
    return await new_usage(thread, pools.peaks[this["name"].text])


@native("resetPeakUsage0")
def reset_peak_usage(thread: JavaThread, this: JavaObject) -> None:
    pools, name = thread.vm.part(Pools), this["name"].text
    pools.peaks[name] = pools.measure()[name]


@native("getCollectionUsage0")
async def get_collection_usage(thread: JavaThread, this: JavaObject) -> JavaObject | None:
    usage = thread.vm.part(Pools).after_collection.get(this["name"].text)
    return await new_usage(thread, usage) if usage else None
