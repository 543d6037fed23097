"""The heap's spaces and the method area as memory pools, and the two collectors that serve them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from tjvm.heap import sizing
from tjvm.heap.region import CODE, METHOD_AREA
from tjvm.heap.spaces import EDEN, OLD
from tjvm.threads.runtime import Runtime

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread

YOUNG_COLLECTOR, FULL_COLLECTOR = "Young", "Full"
METASPACE = "Metaspace"
HEAP_POOLS = ("Eden Space", "Survivor Space", "Old Gen")
POOLS_OF = {YOUNG_COLLECTOR: HEAP_POOLS[:2], FULL_COLLECTOR: HEAP_POOLS}
UNDEFINED = -1


class Usage(NamedTuple):
    used: int
    committed: int
    limit: int = UNDEFINED


class Pools:
    """Peaks, and usage after collection, are followed from when the program first asks about a pool."""

    def __init__(self, vm: Runtime) -> None:
        self._vm = vm
        self.peaks = self.measure()
        self.after_collection = dict.fromkeys(HEAP_POOLS, Usage(0, 0))
        self._beans: dict[str, int] = vm.region.mirrored({})  # to roots
        vm.heap.before_collection.append(lambda full: self.note_peaks())
        vm.heap.after_collection.append(self._note_collection)

    def measure(self) -> dict[str, Usage]:
        state, area = self._vm.heap.state, self._vm.classes.state
        metadata = area.metadata_top - METHOD_AREA.start + area.code_top - CODE.start
        spaces = (
            (state.eden_top - EDEN.start, state.eden_limit - EDEN.start, UNDEFINED),
            (state.survivor_top - state.survivor_start, sizing.survivor_size(state), UNDEFINED),
            (state.old_top - OLD.start, min(state.old_limit - OLD.start, state.limit), state.limit),
            (metadata, metadata, UNDEFINED),
        )
        usages = (Usage(used, max(used, room), limit) for used, room, limit in spaces)
        return dict(zip((*HEAP_POOLS, METASPACE), usages, strict=True))

    def note_peaks(self) -> None:
        self.peaks = {name: max(usage, self.peaks[name]) for name, usage in self.measure().items()}

    def _note_collection(self, full: bool) -> None:
        usages = self.measure()
        self.after_collection |= {
            name: usages[name] for name in POOLS_OF[FULL_COLLECTOR if full else YOUNG_COLLECTOR]
        }

    async def bean(self, thread: JavaThread, name: str) -> JavaObject | None:
        """The one object that stands for a pool or a collector."""
        if name not in self._beans:
            if name in POOLS_OF:
                made = await thread.new(
                    "com/sun/management/internal/GarbageCollectorExtImpl", "(Ljava/lang/String;)V", name
                )
            else:
                no_thresholds = UNDEFINED, UNDEFINED
                made = await thread.new(
                    "sun/management/MemoryPoolImpl",
                    "(Ljava/lang/String;ZJJ)V",
                    name,
                    name in HEAP_POOLS,
                    *no_thresholds,
                )
            self._beans.setdefault(name, self._vm.heap.roots.add(made.address))
        return self._vm.classes.from_root(self._beans[name])


async def beans(thread: JavaThread, names: Iterable[str]) -> list[JavaObject | None]:
    return [await thread.vm.part(Pools).bean(thread, name) for name in names]


async def new_usage(thread: JavaThread, usage: Usage) -> JavaObject:
    return await thread.new("java/lang/management/MemoryUsage", "(JJJJ)V", UNDEFINED, *usage)
