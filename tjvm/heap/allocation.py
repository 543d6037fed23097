"""Allocation: bump the thread's TLAB, and take more from a shared top by compare-and-swap."""

from collections.abc import Callable

from tjvm.codegen import memory
from tjvm.codegen.flow import Variable, block, give, loop, when
from tjvm.codegen.records import Field
from tjvm.codegen.routines import routine
from tjvm.codegen.values import I1, I64, Value, const, maximum, minimum
from tjvm.heap import barrier, pages
from tjvm.heap.layout import Mutator
from tjvm.heap.region import HEAP_STATE, KB
from tjvm.heap.spaces import HeapState

# A thread's first TLAB after a collection is tiny, since most threads are idle. Each refill doubles it.
SMALLEST_TLAB, LARGEST_TLAB = 256, 32 * KB
OUTSIDE_TLAB = LARGEST_TLAB // 8  # an object of this size is not worth giving up the rest of a TLAB for


def allocate(thread: Value, size: Value, exhausted: Callable[[], None]) -> Value:
    """The address of `size` zeroed bytes. The caller writes the header before anything can collect.

    The code that `exhausted` writes must not come back. `Heap.make_room` promises room for one object, so
    an instruction that runs again after it may allocate only once."""
    cursor = Mutator.tlab_cursor.load(thread)
    address = Variable(cursor)
    with block() as done:
        with when(cursor + size <= Mutator.tlab_limit.load(thread), likely=True):
            Mutator.tlab_cursor.store(thread, cursor + size)
            done.jump()
        address.set(allocate_slowly(thread, size))
        done.jump_if(address.get() != 0, likely=True)
        exhausted()
    return address.get()


@routine(I64, I64, returns=I64)
def allocate_slowly(thread: Value, size: Value) -> Value:
    """Returns 0 if there is no room."""
    with when(HeapState.lock.load(HEAP_STATE, memory.ACQUIRE) != 0):
        give(const(0))
    stress = HeapState.stress.load(HEAP_STATE) != 0
    with when(stress):
        with when(HeapState.excused.load(HEAP_STATE) != thread):
            give(const(0))
        HeapState.excused.store(HEAP_STATE, 0)

    with when(size >= HeapState.large_size.load(HEAP_STATE)):
        address, _ = _take(thread, HeapState.old_top, HeapState.old_limit, size, size)
        # Dirty, not clean: another process may already be storing into a neighbour on a shared card.
        barrier.settle(address, size, barrier.DIRTY)
        barrier.dirty_range(address, size)
        give(address)
    with when(stress | (size >= OUTSIDE_TLAB)):
        give(_take(thread, HeapState.eden_top, HeapState.eden_limit, size, size)[0])

    last = Mutator.tlab_limit.load(thread) - Mutator.tlab_start.load(thread)
    wanted = maximum(minimum(maximum(last * 2, SMALLEST_TLAB), LARGEST_TLAB), size)
    start, stop = _take(thread, HeapState.eden_top, HeapState.eden_limit, size, wanted)
    Mutator.tlab_start.store(thread, start)
    Mutator.tlab_cursor.store(thread, start + size)
    Mutator.tlab_limit.store(thread, stop)
    Mutator.tlab_refills.add(thread, 1)
    return start


def _take(thread: Value, top: Field, limit: Field, least: Value, wanted: Value) -> tuple[Value, Value]:
    """Claim and zero a range of a space, or return 0 from the routine."""
    with loop() as attempt:
        start = top.load(HEAP_STATE, memory.OPAQUE)
        stop = minimum(start + wanted, limit.load(HEAP_STATE))
        with when(stop - start < least):
            give(const(0))
        attempt.done.jump_if(memory.compare_and_swap(top.at(HEAP_STATE), start, stop) == start)
        Mutator.allocation_retries.add(thread, 1)
    pages.prepare(start, stop)
    memory.fill(start, stop - start)
    return start, stop


@routine(I64)
def drop_tlab(thread: Value) -> None:
    for field in (Mutator.tlab_start, Mutator.tlab_cursor, Mutator.tlab_limit):
        field.store(thread, 0)


@routine(I64)
def retire(thread: Value) -> None:
    drop_tlab(thread)
    Mutator.sp.store(thread, Mutator.locks.load(thread))
    HeapState.retired_refills.add(HEAP_STATE, Mutator.tlab_refills.load(thread))
    HeapState.retired_retries.add(HEAP_STATE, Mutator.allocation_retries.load(thread))
    Mutator.tlab_refills.store(thread, 0)
    Mutator.allocation_retries.store(thread, 0)


@routine(I64, I64, returns=I1)
def swap_lock(expected: Value, holder: Value) -> Value:
    return memory.compare_and_swap(HeapState.lock.at(HEAP_STATE), expected, holder) == expected
