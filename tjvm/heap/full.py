"""The full collection: mark what lives, then slide it all to the bottom of the old space.

The bitmap has a bit for every live word, and a table says where the live words of each block go. An
object's new address follows from those two alone, so one pass both moves objects and updates references.
This is the Compressor of Kermany and Petrank (PLDI 2006).
"""

from collections.abc import Iterator
from contextlib import contextmanager

from tjvm.codegen import memory
from tjvm.codegen.flow import Variable, block, each, loop, when
from tjvm.codegen.routines import routine
from tjvm.codegen.values import I1, I32, I64, Value, bit_count, const, select
from tjvm.heap import barrier, pages, tracing
from tjvm.heap.layout import (
    ALIGNMENT_BITS,
    FINAL,
    PHANTOM,
    SOFT,
    STRONG,
    WEAK,
    WEAKLY,
    ReferenceObject,
    Root,
    Shape,
    address_of,
    reference_to,
)
from tjvm.heap.region import HEAP_STATE
from tjvm.heap.spaces import DESTINATIONS, DISCOVERED, EDEN, MARKS, OLD, UNDECIDED_ROOTS, WORK, HeapState
from tjvm.heap.tracing import Object, Stack, read

BLOCK_BITS = ALIGNMENT_BITS + 6  # one word of the bitmap covers a block
BLOCK = 1 << BLOCK_BITS


@routine(I1)
def collect_all(clear_soft: Value) -> None:
    tracing.drop_tlabs()
    with _each_space() as (start, stop):
        memory.fill(_marks_of(start), _marks_of(stop) - _marks_of(start) + 8)
    mark(select(clear_soft, SOFT, WEAK, I32))
    top = _plan()
    pages.prepare(HeapState.old_top.load(HEAP_STATE), top)
    tracing.visit_stacks_and_handles(_update)
    with tracing.each_root() as root:
        _update(Root.reference.at(root))
    slide()
    decks = barrier.deck_of(const(OLD.start))
    memory.fill(decks, barrier.deck_of(top) - decks + 1)
    HeapState.old_top.store(HEAP_STATE, top)
    HeapState.eden_top.store(HEAP_STATE, EDEN.start)
    HeapState.survivor_top.store(HEAP_STATE, HeapState.survivor_start.load(HEAP_STATE))


@contextmanager
def _each_space() -> Iterator[tuple[Value, Value]]:
    """The used ranges, oldest first."""
    survivors = HeapState.survivor_start.load(HEAP_STATE), HeapState.survivor_top.load(HEAP_STATE)
    old_top, eden_top = HeapState.old_top.load(HEAP_STATE), HeapState.eden_top.load(HEAP_STATE)
    with each(0, 3) as index:
        yield (
            select(index == 0, OLD.start, select(index == 1, survivors[0], EDEN.start)),
            select(index == 0, old_top, select(index == 1, survivors[1], eden_top)),
        )


def _marks_of(address: Value) -> Value:
    return (address >> BLOCK_BITS) * 8 + MARKS


def _marks(address: Value) -> Value:
    return memory.load(I64, _marks_of(address), "marks")


def _add_marks(address: Value, bits: Value) -> None:
    memory.store(_marks_of(address), _marks(address) | bits, "marks")


def _position(address: Value) -> Value:
    return address >> ALIGNMENT_BITS & 63


def _bit(address: Value) -> Value:
    return const(1) << _position(address)


def _is_marked(address: Value) -> Value:
    return (_marks(address) & _bit(address)) != 0


def _mark_words(address: Value, size: Value) -> None:
    last = address + size - 8
    bits = Variable(-_bit(address))
    with each(address & -BLOCK, last & -BLOCK, BLOCK) as whole:
        _add_marks(whole, bits.get())
        bits.set(-1)
    _add_marks(last, bits.get() & (_bit(last) << 1) - 1)


@routine(I32)
def mark(weakest_kept: Value) -> None:
    """References whose form is `weakest_kept` or later do not keep their referents alive."""
    grey, discovered, undecided = Stack(WORK), Stack(DISCOVERED), Stack(UNDECIDED_ROOTS)

    def reach(cell: Value) -> None:
        address = address_of(read(cell))
        with when(address != 0), when(~_is_marked(address)):
            _add_marks(address, _bit(address))
            grey.push(address)

    tracing.visit_stacks_and_handles(reach)
    with tracing.each_root() as root, when(Root.reference.load(root) != 0) as done:
        with when(Root.owner.load(root) == STRONG):
            reach(Root.reference.at(root))
            done.jump()
        undecided.push(root)

    with loop() as rounds:
        with grey.drain() as address:
            live = Object(address)
            _mark_words(address, live.size())
            mirror = Shape.mirror.load(live.shape)
            with when(mirror != 0):
                reach(Root.reference.at(mirror))
            weak = Variable(0)
            with when(live.form >= FINAL, likely=False), when(ReferenceObject.referent.load(address) != 0):
                unfinalized = (live.form == FINAL) & (ReferenceObject.next.load(address) == 0)
                with when(unfinalized | (live.form >= weakest_kept)):
                    discovered.push(address)
                    weak.set(1)
            live.visit(reach, skip=weak.get())
        with undecided.sift() as root, block() as done:
            with when(Root.owner.load(root) != WEAKLY):
                # An owner that has no object yet has not died.
                owner = address_of(Root.reference.load(Root.owner.load(root)))
                with when((owner == 0) | _is_marked(owner)):
                    reach(Root.reference.at(root))
                    done.jump()
            undecided.push(root)
        with when(grey.top.get() == WORK):
            _clear_weak_and_revive(discovered, reach)
        rounds.require(grey.top.get() != WORK)

    with undecided.drain() as root:
        survives = (Root.owner.load(root) == WEAKLY) & _is_marked(address_of(Root.reference.load(root)))
        with when(~survives):
            Root.reference.store(root, 0)
    with discovered.drain() as phantom, when(_has_lost_referent(phantom)):
        tracing.clear_and_pend(phantom)


def _has_lost_referent(reference: Value) -> Value:
    return ~_is_marked(address_of(ReferenceObject.referent.load(reference)))


def _clear_weak_and_revive(discovered: Stack, reach: tracing.Visit) -> None:
    """An object comes back for its finalizer after weak references have let go, and before phantom ones."""
    with discovered.sift() as reference, when(_has_lost_referent(reference)):
        form = Object(reference).form
        waits = (form == FINAL) | (form == PHANTOM)
        discovered.push_if(waits, reference)
        with when(~waits):
            tracing.clear_and_pend(reference)
    with discovered.sift() as reference:
        final = Object(reference).form == FINAL
        discovered.push_if(~final, reference)
        with when(final):
            ReferenceObject.next.store(reference, reference_to(reference))
            tracing.pend(reference)
            reach(ReferenceObject.referent.at(reference))


def _destination_of(address: Value) -> Value:
    return (address >> BLOCK_BITS) * 4 + DESTINATIONS


def _plan() -> Value:
    """Work out where the live words of each block go. Returns the old space's new top."""
    top = Variable(OLD.start)
    with _each_space() as (start, stop), each(start, stop, BLOCK) as address:
        memory.store(_destination_of(address), reference_to(top.get()), "destinations")
        top.add(bit_count("ctpop", _marks(address)) << ALIGNMENT_BITS)
    return top.get()


def _update(cell: Value) -> None:
    address = address_of(read(cell))
    with when(address != 0):
        words_before = bit_count("ctpop", _marks(address) & _bit(address) - 1).to(I32)
        memory.store(cell, memory.load(I32, _destination_of(address), "destinations") + words_before)


@routine()
def slide() -> None:
    target = Variable(OLD.start)
    with _each_space() as (start, stop):
        cursor = Variable(start)
        with loop() as walk:
            walk.require(cursor.get() < stop)
            ahead = _marks(cursor.get()).unsigned_shift(_position(cursor.get()))
            with when(ahead == 0):
                cursor.set((cursor.get() & -BLOCK) + BLOCK)
                walk.again.jump()
            live = Object(cursor.get() + (bit_count("cttz", ahead) << ALIGNMENT_BITS))
            size = live.size()
            live.visit(_update)
            with when(target.get() != live.address):
                tracing.copy_object(target.get(), live.address, size)
            barrier.settle(target.get(), size, barrier.CLEAN)
            target.add(size)
            cursor.set(live.address + size)
