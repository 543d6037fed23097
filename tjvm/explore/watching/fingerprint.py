"""Hashes of memory and of the race detector's knowledge, by which a search recognises a state."""

from tjvm.codegen import memory
from tjvm.codegen.flow import Variable, each, give, loop, when
from tjvm.codegen.routines import routine
from tjvm.codegen.values import I32, I64, Operand, Value, const
from tjvm.explore.watching.points import scramble
from tjvm.explore.watching.records import CELLS, SPARE, Access, Cell, Search, Watch
from tjvm.explore.watching.shadow import place_of
from tjvm.heap.region import SEARCH_STATE as STATE


def _add(total: Variable, *parts: Operand) -> None:
    """A sum does not depend on the order of its terms."""
    term = const(1)
    for part in parts:
        term = scramble(term + const(part).to(I64))
    total.set(total.get() + scramble(term))


@routine(I64, I64, returns=I64)
def of_memory(start: Value, stop: Value) -> Value:
    total = Variable(0)
    with each(start, stop, 8) as address:
        word = memory.load(I64, address)
        total.set(total.get() + scramble(word ^ word.unsigned_shift(29) ^ address * 0xA0761D6478BD642F))
    return total.get()


@routine(I64, I64, returns=I64)
def of_knowledge(watches: Value, stop: Value) -> Value:
    """Which threads and variables each remembered access happens before. That, and not the times in the
    clocks, decides which later accesses race. `watches` is an array with the Watch of each live thread."""
    total = Variable(0)
    with each(CELLS.start, Search.cells_top.load(STATE), Cell.SIZE) as cell:
        key, read = Cell.key.load(cell), Variable(Cell.reads.load(cell))
        with when(Cell.write.load(cell) != 0):
            total.set(total.get() + _of_access(key, Cell.write.load(cell), watches, stop))
        with loop() as reads:
            reads.require(read.get() >= SPARE.start)
            total.set(total.get() + _of_access(key, read.get(), watches, stop))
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
            _add(knowers, Cell.key.load(cell))
    _add(total, key, place, Access.pc.load(access), Access.writes.load(access), knowers.get())
    return total.get()
