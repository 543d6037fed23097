"""Hashes of the heap and of the race detector's knowledge, by which a search recognises a state.

Where a new object lies depends on what else was allocated first. So each young object that can be reached
is hashed as if it lay at its *canonical* address: one after another, in the order in which a walk meets them
(after Iosif, "Exploiting Heap Symmetries in Explicit-State Model Checking of Software", 2001). Every hash is
a sum of terms, so that one can be exchanged for another.
"""

from tjvm.codegen import memory
from tjvm.codegen.flow import Variable, each, give, loop, when
from tjvm.codegen.routines import routine
from tjvm.codegen.values import I8, I32, I64, Operand, Value, const
from tjvm.explore.watching.points import scramble
from tjvm.explore.watching.records import CANONICAL, CELLS, MET, SPARE, Access, Cell, Met, Search, Watch
from tjvm.explore.watching.shadow import place_of
from tjvm.heap import barrier, tracing
from tjvm.heap.layout import ALIGNMENT, Root, Slot, address_of, reference_to
from tjvm.heap.region import HEAP_STATE
from tjvm.heap.region import SEARCH_STATE as STATE
from tjvm.heap.spaces import CARD_SIZE, EDEN, OLD, HeapState, is_young
from tjvm.heap.tracing import CELL, Object


def _add(total: Variable, *parts: Operand) -> None:
    term = const(1)
    for part in parts:
        term = scramble(term + const(part).to(I64))
    total.add(scramble(term))


def _term(address: Value, word: Value) -> Value:
    return scramble(scramble(address) + word.unsigned())


@routine(I64, I64, I64, returns=I64)
def of_memory(start: Value, stop: Value, shift: Value) -> Value:
    """As if it lay further on by `shift`."""
    total = Variable(0)
    with each(start, stop, CELL) as address:
        total.add(_term(address + shift, memory.load(I32, address)))
    return total.get()


def _entry_for(address: Value) -> Value:
    """For each word of eden: the reference of its canonical place, or 0 if the walk has not met it."""
    return (address - EDEN.start) / ALIGNMENT * CELL + CANONICAL


@routine(I64, I64, returns=I64)
def of_young_objects(slots: Value, stop: Value) -> Value:
    """Their hash, and what corrects the hashes of the old space, the roots and these slots, which stand for
    the stacks. It lists the objects at MET."""
    memory.fill(CANONICAL, _entry_for(HeapState.eden_top.load(HEAP_STATE)) - CANONICAL)
    Search.met_top.store(STATE, MET)
    Search.canonical_top.store(STATE, EDEN.start)
    total, old_top = Variable(0), HeapState.old_top.load(HEAP_STATE)

    def correct(cell: Value, shift: Operand = 0) -> None:
        with when(is_young(reference := tracing.read(cell))):
            total.add(_term(cell + shift, _meet(reference)) - _term(cell + shift, reference))

    with each(slots, stop, Slot.SIZE) as slot:
        correct(Slot.reference.at(slot))
    with tracing.each_root() as root:
        correct(Root.reference.at(root))
    with each(OLD.start, old_top, CARD_SIZE) as card:
        with when(memory.load(I8, barrier.card_of(card)) == barrier.DIRTY, likely=False):
            tracing.visit_card(correct, card, old_top)
    met = Variable(MET)
    with loop() as walk:
        walk.require(met.get() < Search.met_top.load(STATE))
        address = address_of(Met.reference.load(met.get()))
        shift = _canonical(address) - address
        total.add(of_memory(address, address + Met.size.load(met.get()), shift))
        Object(address).visit(lambda cell: correct(cell, shift))
        met.add(Met.SIZE)
    return total.get()


@routine(I32, returns=I32)
def _meet(reference: Value) -> Value:
    """Gives the object's canonical reference."""
    address = address_of(reference)
    with when(memory.load(I32, _entry_for(address)) == 0):
        size, met, place = (
            Object(address).size(),
            Search.met_top.load(STATE),
            Search.canonical_top.load(STATE),
        )
        with each(0, size, ALIGNMENT) as offset:
            memory.store(_entry_for(address + offset), reference_to(place + offset))
        Met.reference.store(met, reference)
        Met.size.store(met, size)
        Search.met_top.store(STATE, met + Met.SIZE)
        Search.canonical_top.store(STATE, place + size)
    return memory.load(I32, _entry_for(address))


@routine(I64, returns=I64)
def _canonical(location: Value) -> Value:
    """After the walk. 0 for a location in garbage."""
    with when(~(location - EDEN.start).below(HeapState.eden_top.load(HEAP_STATE) - EDEN.start)):
        give(location)
    word = memory.load(I32, _entry_for(location))
    with when(word == 0):
        give(const(0))
    return address_of(word) + (location & ALIGNMENT - 1)


@routine(I64, I64, I32, returns=I64)
def of_knowledge(watches: Value, stop: Value, mixes_modes: Value) -> Value:
    """Which threads and variables each remembered access happens before. That, and not the times in the
    clocks, decides which later accesses race. `watches` is an array with the Watch of each live thread.

    Accesses to a volatile field can race only with a plain one through a var handle, so they count only in a
    program that `mixes_modes`."""
    total = Variable(0)
    with each(CELLS.start, Search.cells_top.load(STATE), Cell.SIZE) as cell:
        key, read = _canonical(Cell.key.load(cell)), Variable(Cell.reads.load(cell))
        with when((key != 0) & ((Cell.is_volatile.load(cell) == 0) | (mixes_modes != 0))):
            with when(Cell.write.load(cell) != 0):
                total.add(_of_access(key, Cell.write.load(cell), watches, stop))
            with loop() as reads:
                reads.require(read.get() >= SPARE.start)
                total.add(_of_access(key, read.get(), watches, stop))
                read.set(Access.next.load(read.get()))
            with when(read.get() != 0):  # a class's last user
                _add(total, key, read.get())
    return total.get()


@routine(I64, I64, I64, I64, returns=I64)
def _of_access(key: Value, access: Value, watches: Value, stop: Value) -> Value:
    """0 once every thread has it behind it."""
    place, time = place_of(Access.number.load(access)), Access.time.load(access)
    knowers, is_news, total = Variable(0), Variable(0), Variable(0)

    def knows(clock: Value) -> Value:
        return memory.load(I32, clock + place) >= time

    with each(watches, stop, 8) as element:
        watch = memory.load(I64, element)
        is_behind = knows(Watch.clock.at(watch)) | (place_of(Watch.number.load(watch)) == place)
        is_news.set(is_news.get() | (~is_behind).to(I64))
        _add(knowers, watch, is_behind, knows(Watch.fenced.at(watch)), knows(Watch.glimpsed.at(watch)))
    with when(is_news.get() == 0):
        give(const(0))
    with each(CELLS.start, Search.cells_top.load(STATE), Cell.SIZE) as cell:
        with when(Cell.clock.load(cell) != 0), when(knows(Cell.clock.load(cell))):
            with when((released_at := _canonical(Cell.key.load(cell))) != 0):
                _add(knowers, released_at)
    _add(total, key, place, Access.pc.load(access), Access.writes.load(access), knowers.get())
    return total.get()
