"""sun.management.MemoryManagerImpl."""

from typing import TYPE_CHECKING

from tjvm.natives.registry import native
from tjvm.natives.sun_management.memory_pools import (
    POOLS_OF,
    beans,
)

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread


@native("getMemoryPools0")
async def get_pools(thread: JavaThread, this: JavaObject) -> list[JavaObject | None]:
    return await beans(thread, POOLS_OF[this["name"].text])
