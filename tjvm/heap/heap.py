"""The Java heap, as Python sees it. All of its state is in the region."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext

from tjvm.codegen.native import NativeCode
from tjvm.heap import pages, sizing
from tjvm.heap.allocation import allocate_slowly, retire, swap_lock
from tjvm.heap.barrier import DECK_DIRTY, DIRTY, dirty_range
from tjvm.heap.full import collect_all
from tjvm.heap.handles import Handles
from tjvm.heap.layout import ALIGNMENT, ALIGNMENT_BITS, Header, Mutator, mutator_address
from tjvm.heap.minor import collect_young
from tjvm.heap.offheap import OffHeap
from tjvm.heap.region import CARDS, HEAP_STATE, MB, ROOTS, Region
from tjvm.heap.roots import Roots
from tjvm.heap.spaces import (
    CARD_BITS,
    DECK_BITS,
    DECKS,
    EDEN,
    OLD,
    PAGE,
    PYTHON_MUTATOR,
    STARTS,
    SURVIVORS,
    HeapState,
)

STRESS_FULL_EVERY = 61

_CURSOR = PYTHON_MUTATOR + Mutator.tlab_cursor.offset >> 3
_LIMIT = PYTHON_MUTATOR + Mutator.tlab_limit.offset >> 3
_SHAPE = Header.shape.offset
_CARDS = CARDS.start


class HeapExhausted(Exception):
    """There is no room, even with soft references cleared."""


class Heap:
    def __init__(self, region: Region, native: NativeCode) -> None:
        self.region = region
        self.state = HeapState.overlay()(region, HEAP_STATE)
        self.roots = Roots(region, self.state)
        self.handles = Handles()
        self.off_heap = OffHeap(region)
        # Hooks take whether the collection is full. They run under the allocation lock: none may allocate.
        self.before_collection: list[Callable[[bool], None]] = []
        self.after_collection: list[Callable[[bool], None]] = []
        self.narrate: Callable[[str], None] | None = None
        self.stop_the_world: Callable[[], AbstractContextManager[None]] = nullcontext
        self.seconds_collecting = {False: 0.0, True: 0.0}  # by whether the collection was full
        self._native = native

    def format(self, max_size: int | None) -> None:
        """Prepare an empty heap."""
        self.region.write(HEAP_STATE, bytes(PAGE))
        state = self.state
        state.eden_top, state.old_top, state.roots_top = EDEN.start, OLD.start, ROOTS.start
        state.survivor_start = state.survivor_top = SURVIVORS[0]
        state.thread_count = 1
        self.configure(max_size, stress=False)

    def configure(self, max_size: int | None, stress: bool) -> None:
        """Set the limit, while eden is empty. Under `stress`, every allocation collects first."""
        state = self.state
        state.stress = stress
        state.collections = state.full_collections = state.allocated = 0
        sizing.start(state, max_size or sizing.default_limit())

    @property
    def used(self) -> int:
        return sizing.used(self.state)

    @property
    def committed(self) -> int:
        state = self.state
        room = state.old_limit - OLD.start + state.eden_limit - EDEN.start + sizing.survivor_size(state)
        return min(max(room, self.used), state.limit)

    @property
    def limit(self) -> int:
        return self.state.limit

    def used_ranges(self) -> list[range]:
        """Every range of the region that holds heap state, besides the threads' Mutator records."""
        state = self.state
        first, last = OLD.start, state.old_top
        ranges = [
            range(HEAP_STATE, HEAP_STATE + PAGE),
            range(ROOTS.start, state.roots_top),
            range(DECKS + (first >> DECK_BITS), DECKS + (last >> DECK_BITS) + 1),
            range(_CARDS + (first >> CARD_BITS), _CARDS + (last >> CARD_BITS) + 1),
            range(EDEN.start, state.eden_top),
            range(state.survivor_start, state.survivor_top),
            range(first, last),
            self.off_heap.used_range(),
            range(STARTS + (first >> CARD_BITS) * 4, STARTS + (last >> CARD_BITS) * 4 + 4),
        ]
        return [each for each in ranges if each]

    def allocate(self, shape: int, size: int) -> int:
        """A zeroed object. This may collect, so hold other objects by handles, and set an array's length
        before allocating again."""
        region = self.region
        words = region.i64
        size = size + (ALIGNMENT - 1) & -ALIGNMENT
        address = words[_CURSOR]
        if address + size <= words[_LIMIT]:
            words[_CURSOR] = address + size
        else:
            while not (address := self._native[allocate_slowly](PYTHON_MUTATOR, size)):
                if not self.make_room(PYTHON_MUTATOR, size):
                    raise HeapExhausted
        region.u32[address + _SHAPE >> 2] = shape
        return address

    def write_reference(self, slot_address: int, object_address: int) -> None:
        region = self.region
        region.u32[slot_address >> 2] = object_address >> ALIGNMENT_BITS
        card = _CARDS + (slot_address >> CARD_BITS)
        if region.bytes[card] != DIRTY:
            region.bytes[card] = DIRTY
            region.bytes[DECKS + (slot_address >> DECK_BITS)] = DECK_DIRTY

    def remember_range(self, address: int, size: int) -> None:
        if size and address in OLD:
            self._native[dirty_range](address, size)

    def retire(self, thread_address: int) -> None:
        """A thread has ended: its record may be used again, and its stack keeps nothing alive."""
        self._native[retire](thread_address)

    def allocation_counts(self) -> tuple[int, int]:
        """How many TLAB refills there have been, and how many compare-and-swaps had to be tried again."""
        addresses = [PYTHON_MUTATOR, *map(mutator_address, range(self.state.thread_count))]
        mutators = [Mutator(self.region, address) for address in addresses]
        return (
            self.state.retired_refills + sum(each.tlab_refills for each in mutators),
            self.state.retired_retries + sum(each.allocation_retries for each in mutators),
        )

    def collect(self, full: bool) -> None:
        with self._locked(PYTHON_MUTATOR):
            self._collect(full, "Requested")

    def make_room(self, thread_address: int, size: int) -> bool:
        """Collect or grow until an object of this size can be allocated. False means that it cannot."""
        state = self.state
        with self._locked(thread_address):
            if state.stress:
                self._collect(state.collections % STRESS_FULL_EVERY == 0, "Stress")
                state.excused = thread_address
            if self._has_room(size):  # another thread has collected since this one asked
                return True
            if size < state.large_size:
                self._collect(False, "Allocation Failure")
                due = state.old_top > state.old_limit or state.allocated > state.next_full
                if not due and self._has_room(size) and sizing.fits(state, size):
                    return True
            used = self.used
            for clear_soft in (False, True):
                self._collect(True, "Last Resort" if clear_soft else "Allocation Failure", clear_soft)
                if sizing.fits(state, size):
                    sizing.old_space_overflowed(state, used)
                    if not self._has_room(size):
                        sizing.after_full(state, size)
                    return True
            return False

    def _has_room(self, size: int) -> bool:
        state = self.state
        if size >= state.large_size:
            return state.old_top + size <= state.old_limit
        return state.eden_top + size <= state.eden_limit

    @contextmanager
    def _locked(self, thread_address: int) -> Iterator[None]:
        swap = self._native[swap_lock]
        if not swap(0, thread_address):
            raise RuntimeError("the heap was asked for room during a collection")
        with ExitStack() as stopped:
            try:
                stopped.enter_context(self.stop_the_world())
                yield
            finally:
                swap(thread_address, 0)  # before the others go on, or their refills would fail

    def _collect(self, full: bool, cause: str, clear_soft: bool = False) -> None:
        for hook in self.before_collection:
            hook(full)
        state, began, used, old_top = self.state, time.perf_counter(), self.used, self.state.old_top
        eden_used = state.eden_top - EDEN.start
        state.allocated += eden_used
        with self.handles.as_roots(self):
            if full:
                self._native[collect_all](clear_soft)
                state.full_collections += 1
                sizing.after_full(state)
                self._give_back(old_top)
            else:
                sizing.after_minor(state, self._native[collect_young](sizing.survivor_size(state)))
        if state.stress:  # so that a stale address fails at once
            self.region.write(EDEN.start, b"\xdb" * eden_used)
        self.seconds_collecting[full] += time.perf_counter() - began
        if self.narrate:
            self.narrate(
                f"GC({state.collections}) Pause {'Full' if full else 'Young'} ({cause}) "
                f"{used // MB}M->{self.used // MB}M({self.committed // MB}M) "
                f"{(time.perf_counter() - began) * 1000:.3f}ms"
            )
        state.collections += 1
        for hook in self.after_collection:
            hook(full)

    def _give_back(self, former_top: int) -> None:
        """Keep twice what the old space may grow to: getting pages back is dear."""
        pages.release(self.region, 2 * self.state.old_limit - OLD.start, former_top)
