"""Snapshots: copies of all in the region that a program can change, and of the tables that go with it."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from tjvm.engine import records
from tjvm.engine.records import EngineState
from tjvm.heap.pristine import PageMap, Pristine
from tjvm.heap.region import ENGINE_STATE, HEAP, ROOTS
from tjvm.threads.runtime import Runtime

Copies = list[tuple[slice, bytes]]

_LARGE_TABLE = 32
_CHUNK = 64 << 10


class AreaCopy(NamedTuple):
    """The method area is far larger than the heap, and seldom changes, so snapshots share copies."""

    copies: Copies
    lineage: tuple[tuple[object, int], ...]  # for this copy and each that it grew from, a token and its top


class Snapshot(NamedTuple):
    pristine: Pristine
    copies: Copies  # to go over it
    area: AreaCopy
    tables: list[tuple[Any, Any]]
    large_tables: list[tuple[dict[Any, Any], dict[Any, Any]]]  # which, between collections, only grow
    registered: list[Any]
    main: Any


class Snapshots:
    """Take or restore one only while no thread is inside a call from Python."""

    def __init__(self, vm: Runtime) -> None:
        self._vm = vm
        # Keyed by a record's address, and rebuilt at need. Only what refers to a lost record has to go.
        self._caches: list[dict[int, Any]] = [vm.classes.classes, vm.classes.methods, vm.natives]
        self.on_records_lost: list[Callable[[int], None]] = []  # told the address from which they are
        self._area: AreaCopy | None = None
        self._latest: Snapshot | None = None
        self._activity: tuple[int, ...] = ()
        self._page_map = PageMap(vm.region)
        self._untracked = Pristine(vm.region, self._page_map)
        self.pristine = self._untracked  # of the heap
        self._first_area = self._untracked  # as at the first snapshot, and laid from then on
        vm.cleanup.callback(self._page_map.close)
        vm.heap.before_collection.append(self._collecting)

    def _collecting(self, full: bool) -> None:
        self._latest = None
        self._lay(self._untracked)  # a collection writes everywhere, and gives pages back

    def _lay(self, pristine: Pristine) -> None:
        self.pristine.lift()
        self.pristine = pristine.lay()

    def track_writes(self) -> None:
        """Worth it before a snapshot that will be restored many times. It serves later ones too."""
        ranges = (each for each in self._vm.heap.used_ranges() if each.start in HEAP or each.start in ROOTS)
        self._lay(Pristine(self._vm.region, self._page_map, ranges))

    def _linking_activity(self) -> tuple[int, ...]:
        counts, state = self._vm.trap_counts, self._vm.classes.state
        return state.metadata_top, counts[records.RESOLVE] + counts[records.SELECT] + counts[records.CATCH]

    def note_linking(self) -> None:
        """For whoever resolves something other than in a trap."""
        self._activity = ()

    def _copy(self, ranges: Iterable[range]) -> Copies:
        mapping = self._vm.region.mapping
        return [(span := slice(each.start, each.stop), mapping[span]) for each in ranges]

    def _copy_area(self) -> Copies:
        """Most of it is as in the last copy, and sharing that spares the cost of fresh memory."""
        vm = self._vm
        if not self._area:
            self._first_area = Pristine(vm.region, self._page_map, vm.classes.used_ranges()).lay()
        known = {span.start: data for span, data in self._area.copies} if self._area else {}
        parts = (part for used in vm.classes.used_ranges() for part in self._first_area.changed(used))
        copies = self._copy(part[at : at + _CHUNK] for part in parts for at in range(0, len(part), _CHUNK))
        return [(span, known[span.start] if known.get(span.start) == data else data) for span, data in copies]

    def take(self, more_ranges: Iterable[range] = ()) -> Snapshot:
        vm = self._vm
        if self._area is None or self._activity != self._linking_activity():
            lineage = (*(self._area.lineage if self._area else ()), (object(), vm.classes.state.metadata_top))
            self._area = AreaCopy(self._copy_area(), lineage)
            self._activity = self._linking_activity()
        engine = range(ENGINE_STATE, ENGINE_STATE + EngineState.SIZE)
        heap = (part for used in vm.heap.used_ranges() for part in self.pristine.changed(used))
        copies = self._copy([engine, *heap, *vm.threads.used_ranges(), *more_ranges])
        snapshot = Snapshot(self.pristine, copies, self._area, [], [], vm.region.tables[:], vm.lifecycle.main)
        self._latest = snapshot
        for table in vm.region.tables:
            if not any(table is cache for cache in self._caches):
                is_large = isinstance(table, dict) and len(table) > _LARGE_TABLE
                (snapshot.large_tables if is_large else snapshot.tables).append((table, table.copy()))
        return snapshot

    def restore(self, snapshot: Snapshot) -> None:
        vm = self._vm
        if snapshot.area is not self._area or self._activity != self._linking_activity():
            self._restore_area(snapshot.area)
        if snapshot.pristine is self.pristine:
            self.pristine.undo_writes()
        else:
            self._lay(snapshot.pristine)
        mapping = vm.region.mapping
        for span, data in snapshot.copies:
            mapping[span] = data
        for table, content in snapshot.tables:
            if table != content:
                _refill(table, content)
        for table, content in snapshot.large_tables:
            if snapshot is not self._latest or len(table) < len(content):
                _refill(table, content)
            while len(table) > len(content):
                table.popitem()
        self._latest = snapshot
        vm.region.tables[:] = snapshot.registered
        vm.lifecycle.main = snapshot.main
        vm.heap.handles.forget()
        vm.scheduler.reindex()

    def _restore_area(self, area: AreaCopy) -> None:
        assert self._area
        shared = max(
            mine[1] for mine, theirs in zip(self._area.lineage, area.lineage, strict=False) if mine == theirs
        )
        self._first_area.undo_writes()
        for span, data in area.copies:
            self._vm.region.mapping[span] = data
        for cache in self._caches:
            for address in [address for address in cache if address >= shared]:
                del cache[address]
        for listener in self.on_records_lost:
            listener(shared)
        self._area, self._activity = area, self._linking_activity()


def _refill(table: Any, content: Any) -> None:
    table.clear()
    (table.extend if isinstance(table, list) else table.update)(content)
