"""The kernel's half: it keeps the overwritten values of variables, and notices when a read could see one.

Memory always holds the newest value. A collection forgets every history, so no old reference outlives a move.
"""

from tjvm.codegen import memory
from tjvm.codegen.flow import Variable, block, each, give, loop, when
from tjvm.codegen.records import Record
from tjvm.codegen.routines import routine
from tjvm.codegen.values import I1, I32, I64, Operand, Value, const
from tjvm.explore.watching import shadow
from tjvm.explore.watching.records import CELLS, CLOCK_SIZE, Cell, Search, Watch, watch_of
from tjvm.explore.weak.records import FINAL_READS, FLUSHED, TOTAL_ORDER, Fence, FinalRead, Mark, Version
from tjvm.heap.layout import Header
from tjvm.heap.region import SEARCH_STATE as STATE

_SHORT_RANGE = 512  # bytes


def newest(key: Operand) -> Value:
    """The head of a cell's history, or 0."""
    cell, found = shadow.find(const(key)), Variable(0)
    with when(cell != 0):
        found.set(Cell.history.load(cell))
    return found.get()


@routine(I64, returns=I64)
def head(key: Value) -> Value:
    return newest(key)


@routine(I64, returns=I64)
def clock_of(key: Value) -> Value:
    cell = shadow.find(key)
    with when(cell == 0):
        give(const(0))
    return Cell.clock.load(cell)


def _own_place(thread: Value) -> Value:
    return shadow.place_of(Watch.number.load(watch_of(thread)))


def _precedes(thread: Value, place: Value, time: Value) -> Value:
    """Whether that moment of the thread at `place` happens before what this thread does now."""
    return (place == _own_place(thread)) | (
        memory.load(I32, Watch.clock.at(watch_of(thread)) + place) >= time
    )


def _push(cell: Value, record: type[Record]) -> Value:
    address = shadow.take(record.SIZE)
    memory.fill(address, record.SIZE)
    (Version if record is Version else Mark).older.store(address, Cell.history.load(cell))
    Cell.history.store(cell, address)
    return address


def _mark(thread: Value, key: Operand, record: type[Mark]) -> Value:
    mark = _push(shadow.cell_for(key), record)
    Mark.time.store(mark, Search.now.load(STATE))
    Mark.number.store(mark, Watch.number.load(watch_of(thread)))
    return mark


def _holds(version: Value, value: Value, size: Value) -> Value:
    """If not, a native or an access of another width has written the variable, and its history is void."""
    return (Version.value.load(version) == value) & (Version.size.load(version) == size)


@routine(I64, I64, I32, I64, I64, I32)
def add_version(thread: Value, address: Value, size: Value, old: Value, new: Value, settled: Value) -> None:
    """Comes before the write releases anything or is logged."""
    cell = shadow.cell_for(address)

    def push(value: Value) -> Value:
        version = _push(cell, Version)
        Version.value.store(version, value)
        Version.size.store(version, size)
        return version

    with block() as continued:
        with when(Cell.history.load(cell) != 0):
            continued.jump_if(_holds(Cell.history.load(cell), old, size))
            Cell.history.store(cell, 0)
        push(old)
    with when(Cell.clock.load(cell) != 0):
        memory.copy(Version.released.at(Cell.history.load(cell)), Cell.clock.load(cell), CLOCK_SIZE)
    version = push(new)
    Version.step.store(version, Search.steps.load(STATE))
    Version.is_settled.store(version, settled)
    Version.time.store(version, Search.now.load(STATE))
    note_seen(thread, version)


@routine(I64, I64)
def note_seen(thread: Value, version: Value) -> None:
    stamp = Version.seen.at(version) + _own_place(thread)
    with when(memory.load(I32, stamp) == 0):
        memory.store(stamp, Search.now.load(STATE))


@routine(I64, I64, I32, I64, returns=I1)
def may_be_stale(thread: Value, address: Value, size: Value, present: Value) -> Value:
    version = newest(address)
    with when(version == 0):
        give(const(0, I1))
    with each(0, Search.width.load(STATE), 4) as place:
        time = memory.load(I32, Version.seen.at(version) + place)
        with when((time != 0) & _precedes(thread, place, time)):
            give(const(0, I1))
    return _holds(version, present, size)


@routine(I64, I64)
def forget_range(start: Value, size: Value) -> None:
    """A bulk write is seen at once."""
    with when(size <= _SHORT_RANGE):
        with each(start, start + size) as address:
            cell = shadow.find(address)
            with when(cell != 0):
                Cell.history.store(cell, 0)
        give()
    with each(CELLS.start, Search.cells_top.load(STATE), Cell.SIZE) as cell:
        with when((Cell.key.load(cell) - start).below(size)):
            Cell.history.store(cell, 0)


@routine(I64)
def full_fence(thread: Value) -> None:
    fence = _mark(thread, TOTAL_ORDER, Fence)
    shadow.release(thread, TOTAL_ORDER)
    shadow.release(thread, FLUSHED)
    shadow.gather(Fence.clock.at(fence), const(TOTAL_ORDER))


@routine(I64, I64)
def freeze(thread: Value, holder: Value) -> None:
    """A constructor has ended (JLS 17.5.1). Later writes get later times."""
    _mark(thread, holder, Mark)
    Search.now.add(STATE, 1)


@routine(I64, I64, I64)
def follow_reference(thread: Value, holder: Value, offset: Value) -> None:
    """If the field turns out to be final, whatever was written before the freeze is visible from now on."""
    frozen = newest(holder)
    with when(frozen == 0):
        give()
    time, shape = Mark.time.load(frozen), Header.shape.load(holder)
    with when(_precedes(thread, shadow.place_of(Mark.number.load(frozen)), time)):
        give()
    known = Variable(newest(FINAL_READS))
    with loop() as searching:
        read = known.get()
        searching.require(read != 0)
        same = (FinalRead.frozen.load(read) == time) & (FinalRead.offset.load(read) == offset)
        with when(same & (Mark.number.load(read) == Watch.number.load(watch_of(thread)))):
            give()
        known.set(Mark.older.load(read))
    read = _mark(thread, FINAL_READS, FinalRead)
    FinalRead.frozen.store(read, time)
    FinalRead.shape.store(read, shape)
    FinalRead.offset.store(read, offset)
