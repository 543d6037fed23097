"""sun.management.GarbageCollectorImpl."""

from typing import TYPE_CHECKING

from tjvm.natives.registry import native
from tjvm.natives.sun_management.memory_pools import (
    FULL_COLLECTOR,
)

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread


@native("getCollectionCount")
def get_count(thread: JavaThread, this: JavaObject) -> int:
    state = thread.vm.heap.state
    is_full = this["name"].text == FULL_COLLECTOR
    return state.full_collections if is_full else state.collections - state.full_collections


@native("getCollectionTime")
def get_time(thread: JavaThread, this: JavaObject) -> int:
    """No virtual time passes during a collection."""
    if thread.vm.scheduler.strategy.clock.is_virtual:
        return 0
    return int(thread.vm.heap.seconds_collecting[this["name"].text == FULL_COLLECTOR] * 1000)
