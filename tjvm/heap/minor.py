"""The minor collection: copy the live young objects out, depth first, so that structures stay together."""

from tjvm.codegen import memory
from tjvm.codegen.flow import Variable, block, each, when
from tjvm.codegen.routines import routine
from tjvm.codegen.values import I8, I64, Value, const, minimum, select
from tjvm.heap import barrier, pages, tracing
from tjvm.heap.layout import WEAK, Header, ReferenceObject, Root, address_of, reference_to
from tjvm.heap.region import HEAP_STATE
from tjvm.heap.spaces import (
    CARD_SIZE,
    DECK_SIZE,
    DIRTY_CARDS,
    DISCOVERED,
    EDEN,
    OLD,
    SURVIVORS,
    WORK,
    HeapState,
    is_old,
    is_young,
)
from tjvm.heap.tracing import Object, Stack, read

MOVED = 0  # as the shape of an object that has been copied; its lock word then refers to the copy


@routine(I64, returns=I64)
def collect_young(survivor_size: Value) -> Value:
    """Returns how many bytes of eden survived."""
    old_top = HeapState.old_top.load(HEAP_STATE)
    survivor_start = sum(SURVIVORS) - HeapState.survivor_start.load(HEAP_STATE)
    scavenge = _Scavenge(survivor_start, survivor_size, old_top)

    tracing.drop_tlabs()
    _scan_dirty_cards(scavenge.note, old_top)
    HeapState.stack_bytes.store(HEAP_STATE, tracing.visit_stacks_and_handles(scavenge.note))
    with tracing.each_root() as root:
        scavenge.note(Root.reference.at(root))
    scavenge.copy_all()
    scavenge.settle_weak_references()

    HeapState.eden_top.store(HEAP_STATE, EDEN.start)
    HeapState.survivor_start.store(HEAP_STATE, survivor_start)
    HeapState.survivor_top.store(HEAP_STATE, scavenge.survivor_top.get())
    HeapState.old_top.store(HEAP_STATE, scavenge.old_top.get())
    return scavenge.survived.get()


class _Scavenge:
    def __init__(self, survivor_start: Value, survivor_size: Value, old_top: Value) -> None:
        self.survivor_top, self.survivor_limit = Variable(survivor_start), survivor_start + survivor_size
        self.old_top = Variable(old_top)
        self.survived = Variable(0)
        self.cells, self.discovered = Stack(WORK), Stack(DISCOVERED)

    def note(self, cell: Value) -> None:
        """No cell may be noted twice: the second time, it would refer to the copy."""
        with when(is_young(read(cell))):
            self.cells.push(cell)

    def copy_all(self) -> None:
        with self.cells.drain() as cell:
            tracing.prefetch(address_of(read(self.cells.ahead())))
            address = address_of(read(cell))
            with when(Header.shape.load(address) != MOVED):
                self._move(Object(address))
            _redirect(cell, address)

    def _move(self, original: Object) -> None:
        size = original.size()
        target = Variable(self.survivor_top.get())
        from_eden = original.address < EDEN.stop
        self.survived.add(select(from_eden, size, 0))
        with block() as placed:
            with when(from_eden & (target.get() + size <= self.survivor_limit)):
                self.survivor_top.add(size)
                placed.jump()
            target.set(self.old_top.get())
            self.old_top.add(size)
            barrier.settle(target.get(), size, barrier.CLEAN)
        copy = original.moved_to(target.get())
        pages.prepare(copy.address, copy.address + size)
        tracing.copy_object(copy.address, original.address, size)
        Header.shape.store(original.address, MOVED)
        Header.lock.store(original.address, reference_to(copy.address))

        weak = copy.form >= WEAK
        with when(weak, likely=False):
            with when(is_young(ReferenceObject.referent.load(copy.address))):
                self.discovered.push(copy.address)
        copy.visit(self.note, skip=weak.to(I64))

    def settle_weak_references(self) -> None:
        with self.discovered.drain() as weak, block() as done:
            referent = address_of(ReferenceObject.referent.load(weak))
            with when(Header.shape.load(referent) == MOVED):
                _redirect(ReferenceObject.referent.at(weak), referent)
                done.jump()
            tracing.clear_and_pend(weak)


def _redirect(cell: Value, moved: Value) -> None:
    reference = Header.lock.load(moved)
    memory.store(cell, reference)
    with when(is_old(cell) & is_young(reference), likely=False):
        barrier.remember(cell)


def _list_dirty_cards(old_top: Value) -> Stack:
    cards = Stack(DIRTY_CARDS)
    with each(OLD.start, old_top, 8 * DECK_SIZE) as eight_decks:
        with when(memory.load(I64, barrier.deck_of(eight_decks)) != 0):
            with each(eight_decks, minimum(eight_decks + 8 * DECK_SIZE, old_top), DECK_SIZE) as deck:
                with when(memory.load(I8, barrier.deck_of(deck)) != 0):
                    memory.store(barrier.deck_of(deck), const(0, I8))
                    with each(deck, minimum(deck + DECK_SIZE, old_top), CARD_SIZE) as card:
                        cards.push_if(memory.load(I8, barrier.card_of(card)) == barrier.DIRTY, card)
    return cards


def _scan_dirty_cards(note: tracing.Visit, old_top: Value) -> None:
    """Clean each dirty card and note its cells. They are listed first, so that they can be fetched ahead."""
    cards = _list_dirty_cards(old_top)
    with cards.drain() as card:
        soon = cards.ahead()
        tracing.prefetch(barrier.start_entry(soon))
        for line in range(0, CARD_SIZE, tracing.CACHE_LINE):
            tracing.prefetch(soon + line)
        memory.store(barrier.card_of(card), const(barrier.CLEAN, I8))
        tracing.visit_card(note, card, old_top)
