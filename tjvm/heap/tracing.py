"""What both collectors do alike: find the references in roots and objects, and clear weak ones.

A *cell* is the address of a compressed reference. Each `with` body here is staged once and runs per cell.
"""

import copy
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tjvm.codegen import memory
from tjvm.codegen.flow import Variable, block, each, loop, when
from tjvm.codegen.values import I32, I64, VOID, Operand, Value, const, external, maximum, minimum
from tjvm.heap import barrier
from tjvm.heap.allocation import drop_tlab
from tjvm.heap.layout import (
    MUTATOR_SIZE,
    PRIMITIVE_ARRAY,
    REFERENCE_ARRAY,
    ArrayHeader,
    Header,
    Mutator,
    ReferenceObject,
    Root,
    Shape,
    Slot,
    array_size,
    reference_to,
)
from tjvm.heap.region import HEAP_STATE, ROOTS, THREADS
from tjvm.heap.spaces import CARD_SIZE, HANDLES, PYTHON_MUTATOR, HeapState

CELL, CACHE_LINE = 4, 64
_LOOKAHEAD = 6
Visit = Callable[[Value], None]


def read(cell: Value) -> Value:
    return memory.load(I32, cell)


def prefetch(address: Value) -> None:
    for_reading, keep_close, as_data = (const(each, I32) for each in (0, 3, 1))
    external("llvm.prefetch.p0", VOID, memory.pointer(address), for_reading, keep_close, as_data)


class Stack:
    """Addresses still to be dealt with, in the collector's scratch space."""

    def __init__(self, bottom: int) -> None:
        self.bottom = bottom
        self.top = Variable(bottom)

    def push(self, item: Value) -> None:
        memory.store(self.top.get(), item, "work")
        self.top.add(8)

    def push_if(self, condition: Value, item: Value) -> None:
        """For a condition that the processor cannot predict."""
        memory.store(self.top.get(), item, "work")
        self.top.add(condition.to(I64) * 8)

    def ahead(self) -> Value:
        """While draining: an item whose turn will come soon."""
        return memory.load(I64, maximum(self.top.get() - 8 * _LOOKAHEAD, self.bottom), "work")

    @contextmanager
    def drain(self) -> Iterator[Value]:
        with loop() as draining:
            draining.require(self.top.get() != self.bottom)
            self.top.add(-8)
            yield memory.load(I64, self.top.get(), "work")

    @contextmanager
    def sift(self) -> Iterator[Value]:
        """Empty the stack from the bottom. The body may push its item back to keep it."""
        top = self.top.get()
        self.top.set(self.bottom)
        with each(self.bottom, top, 8) as place:
            yield memory.load(I64, place, "work")


class Object:
    """An object whose header is intact."""

    def __init__(self, address: Value) -> None:
        self.address = address
        self.shape = Header.shape.load(address)
        self.form = Shape.form.load(self.shape)

    def moved_to(self, address: Value) -> Object:
        moved = copy.copy(self)
        moved.address = address
        return moved

    def size(self) -> Value:
        size = Variable(Shape.size.load(self.shape))
        with when((self.form == PRIMITIVE_ARRAY) | (self.form == REFERENCE_ARRAY)):
            size.set(array_size(ArrayHeader.length.load(self.address), Shape.element_shift.load(self.shape)))
        return size.get()

    def visit(self, visit: Visit, skip: Operand = 0, within: tuple[Value, Value] | None = None) -> None:
        """Visit its cells from last to first, so that a stack gives them back in order.

        `skip` leaves out that many leading fields; `within` keeps to a range of addresses."""
        with block() as done:
            with when(self.form == REFERENCE_ARRAY):
                start = self.address + ArrayHeader.SIZE
                stop = start + ArrayHeader.length.load(self.address).unsigned() * CELL
                if within:
                    start, stop = maximum(start, within[0]), minimum(stop, within[1])
                with each(stop - CELL, start - CELL, -CELL) as cell:
                    visit(cell)
                done.jump()
            done.jump_if(self.form == PRIMITIVE_ARRAY)
            before = Shape.references.load(self.shape) - CELL
            last = before + Shape.reference_count.load(self.shape) * CELL
            with each(last, before + const(skip) * CELL, -CELL) as entry:
                cell = self.address + memory.load(I32, entry, "field offsets").unsigned()
                with when((cell >= within[0]) & (cell < within[1]) if within else const(1) == 1):
                    visit(cell)


def copy_object(target: Value, source: Value, size: Value) -> None:
    """The target may overlap the source from below. Most objects are too small to be worth a call."""
    with block() as done:
        with when(size > 96, likely=False):
            memory.copy(target, source, size)
            done.jump()
        with each(0, size, 8) as offset:
            # Atomic only so that LLVM leaves the loop as it is.
            word = memory.load(I64, source + offset, order=memory.OPAQUE)
            memory.store(target + offset, word, order=memory.OPAQUE)


@contextmanager
def each_thread() -> Iterator[Value]:
    stop = HeapState.thread_count.load(HEAP_STATE) * MUTATOR_SIZE + THREADS.start
    with each(THREADS.start, stop, MUTATOR_SIZE) as thread:
        yield thread


@contextmanager
def each_root() -> Iterator[Value]:
    with each(ROOTS.start, HeapState.roots_top.load(HEAP_STATE), Root.SIZE) as root:
        yield root


def visit_card(visit: Visit, start: Value, old_top: Value) -> None:
    stop, address = minimum(start + CARD_SIZE, old_top), Variable(barrier.object_covering(start))
    with loop() as walk:
        resident = Object(address.get())
        resident.visit(visit, within=(start, stop))
        address.add(resident.size())
        walk.require(address.get() < stop)


def drop_tlabs() -> None:
    drop_tlab(PYTHON_MUTATOR)
    with each_thread() as thread:
        drop_tlab(thread)


def visit_stacks_and_handles(visit: Visit) -> Value:
    """Visit every root outside the root table. Returns how many bytes that took reading."""
    visit(HeapState.pending.at(HEAP_STATE))
    with each(0, HeapState.handle_count.load(HEAP_STATE).to(I64)) as index:
        visit(index * CELL + HANDLES)
    scanned = Variable(0)
    with each_thread() as thread:
        start, stop = Mutator.locks.load(thread), Mutator.sp.load(thread)
        scanned.add(stop - start + MUTATOR_SIZE)
        with each(start, stop, Slot.SIZE) as slot:
            visit(Slot.reference.at(slot))
    return scanned.get()


def clear_and_pend(weak: Value) -> None:
    ReferenceObject.referent.store(weak, 0)
    pend(weak)


def pend(weak: Value) -> None:
    """Hand a Reference whose referent has died to the library's reference handler."""
    ReferenceObject.discovered.store(weak, HeapState.pending.load(HEAP_STATE))
    barrier.remember(ReferenceObject.discovered.at(weak))
    HeapState.pending.store(HEAP_STATE, reference_to(weak))
