"""Vector clocks, and the cells that shadow Java's variables (after FastTrack: Flanagan and Freund, 2009).

Cells are found through a map that is never cleared: an entry counts only if it leads to a cell in use with
the right key. So forgetting every cell costs nothing. Forgetting can hide a race, but never invents one: the
order that is lost concerned only the accesses that are lost with it.
"""

from tjvm.codegen import memory
from tjvm.codegen.flow import Variable, block, each, give, loop, when
from tjvm.codegen.routines import routine
from tjvm.codegen.values import I8, I32, I64, Operand, Value, const, maximum
from tjvm.explore.watching import records
from tjvm.explore.watching.records import (
    CELLS,
    CLOCK_SIZE,
    CLOCK_WIDTH,
    RACE_SIZE,
    RACES,
    SPARE,
    Access,
    Cell,
    RaceRecord,
    Search,
    Watch,
    watch_of,
)
from tjvm.heap.layout import Header
from tjvm.heap.region import HEAP
from tjvm.heap.region import SEARCH_STATE as STATE


def is_tracking() -> Value:
    return Search.width.load(STATE) != 0


def notes_of(pc: Value) -> Value:
    return memory.load(I8, pc + records.NOTES).unsigned(I32)


def _map_entry(key: Value) -> Value:
    return (key & HEAP.stop - 1) * 4 + records.CELL_MAP


def find(key: Value) -> Value:
    """0 if there is none."""
    cell, found = memory.load(I32, _map_entry(key)).unsigned() + CELLS.start, Variable(0)
    with when(cell < Search.cells_top.load(STATE)), when(Cell.key.load(cell) == key):
        found.set(cell)
    return found.get()


@routine()
def forget() -> None:
    Search.cells_top.store(STATE, CELLS.start)
    Search.spare_top.store(STATE, SPARE.start)


@routine()
def relink() -> None:
    """After cells have been restored from a snapshot."""
    with each(CELLS.start, Search.cells_top.load(STATE), Cell.SIZE) as cell:
        memory.store(_map_entry(Cell.key.load(cell)), (cell - CELLS.start).to(I32))


@routine(I64, returns=I64)
def cell_for(key: Value) -> Value:
    """There is then room for one clock or Access."""
    with when(
        (Search.cells_top.load(STATE) == CELLS.stop)
        | (Search.spare_top.load(STATE) > SPARE.stop - CLOCK_SIZE)
    ):
        forget()
    found = find(key)
    with when(found != 0):
        give(found)
    cell = Search.cells_top.load(STATE)
    Search.cells_top.store(STATE, cell + Cell.SIZE)
    memory.fill(cell, Cell.SIZE)
    Cell.key.store(cell, key)
    memory.store(_map_entry(key), (cell - CELLS.start).to(I32))
    return cell


@routine(I64)
def note_volatile(key: Value) -> None:
    with when((cell := find(key)) != 0):
        Cell.is_volatile.store(cell, 1)


def take(size: int) -> Value:
    address = Search.spare_top.load(STATE)
    Search.spare_top.store(STATE, address + size)
    return address


@routine(I64, I64)
def join(target: Value, source: Value) -> None:
    with each(0, Search.width.load(STATE), 4) as at:
        memory.store(target + at, maximum(memory.load(I32, target + at), memory.load(I32, source + at)))


def place_of(number: Value) -> Value:
    return (number & CLOCK_WIDTH - 1).to(I64) * 4


def tick(watch: Value) -> Value:
    """Bring the thread's own clock up to date for handing on, and give it."""
    memory.store(Watch.clock.at(watch) + place_of(Watch.number.load(watch)), Search.now.load(STATE))
    Search.now.add(STATE, 1)
    return Watch.clock.at(watch)


@routine(I64, I64)
def publish(key: Value, clock: Value) -> None:
    cell = cell_for(key)
    with when(Cell.clock.load(cell) == 0):
        Cell.clock.store(cell, take(CLOCK_SIZE))
        memory.fill(Cell.clock.load(cell), CLOCK_SIZE)
    join(Cell.clock.load(cell), clock)


def gather(clock: Value, key: Value) -> None:
    cell = find(key)
    with when(cell != 0), when(Cell.clock.load(cell) != 0):
        join(clock, Cell.clock.load(cell))


@routine(I64, I64)
def release(thread: Value, key: Value) -> None:
    with when(is_tracking()):
        publish(key, tick(watch_of(thread)))


@routine(I64, I64)
def acquire(thread: Value, key: Value) -> None:
    gather(Watch.clock.at(watch_of(thread)), key)


@routine(I64, I32)
def fence(thread: Value, order: Value) -> None:
    watch = watch_of(thread)
    with when(order != records.RELEASE):
        join(Watch.clock.at(watch), Watch.glimpsed.at(watch))
    with when(order != records.ACQUIRE):
        join(Watch.fenced.at(watch), tick(watch))


@routine(I64, I64, I32)
def fork(parent: Value, child: Value, number: Value) -> None:
    watch = watch_of(child)
    memory.fill(watch, Watch.SIZE)
    Watch.number.store(watch, number)
    Search.width.store(STATE, maximum(Search.width.load(STATE), place_of(number | 7) + 4))
    join(Watch.clock.at(watch), tick(watch_of(parent)))


@routine(I64, I64, I64, I64, I64, I32, I32)
def check(thread: Value, method: Value, pc: Value, holder: Value, offset: Value, *how: Value) -> None:
    """Note an access's races with earlier ones, then remember it."""
    writes, is_ordered = how
    watch, cell = watch_of(thread), cell_for(holder + offset)
    number = Watch.number.load(watch)

    def fill(access: Value) -> None:
        Access.entry.store(access, Search.log_count.load(STATE) - 1)
        Access.time.store(access, Search.now.load(STATE))
        Access.number.store(access, number)
        Access.method.store(access, method)
        Access.pc.store(access, pc)
        Access.writes.store(access, writes)
        Access.is_ordered.store(access, is_ordered)

    def compare(earlier: Value) -> None:
        place = place_of(Access.number.load(earlier))
        unseen = memory.load(I32, Watch.clock.at(watch) + place) < Access.time.load(earlier)
        has_plain_side = Access.is_ordered.load(earlier) & is_ordered == 0
        with when(unseen & has_plain_side & (place != place_of(number)), likely=False):
            later = _new_race(earlier, pc, holder, offset)
            with when(later != 0):
                fill(later)

    with when(Cell.write.load(cell) != 0):
        compare(Cell.write.load(cell))
    read = Variable(Cell.reads.load(cell))
    with when(writes != 0):
        with loop() as reads:
            reads.require(read.get() != 0)
            compare(read.get())
            read.set(Access.next.load(read.get()))
        with when(Cell.write.load(cell) == 0):
            Cell.write.store(cell, take(Access.SIZE))
        fill(Cell.write.load(cell))
        _keep_only_own_read(cell, number)
        give()
    with block() as found:
        with loop() as reads:
            reads.require(read.get() != 0)
            found.jump_if(place_of(Access.number.load(read.get())) == place_of(number))
            read.set(Access.next.load(read.get()))
        read.set(take(Access.SIZE))
        Access.next.store(read.get(), Cell.reads.load(cell))
        Cell.reads.store(cell, read.get())
    fill(read.get())


def _keep_only_own_read(cell: Value, number: Value) -> None:
    """A write stands for the reads before it. The record stays for the next one, stamped as long ago."""
    first = Cell.reads.load(cell)
    with when(first != 0):
        Access.next.store(first, 0)
        Access.time.store(first, 0)
        Access.number.store(first, number)


@routine(I64, I64, I64, I64, returns=I64)
def _new_race(earlier: Value, pc: Value, holder: Value, offset: Value) -> Value:
    """Where the later Access goes, or 0 if these two instructions have raced already."""
    count, earlier_pc = Search.race_count.load(STATE), Access.pc.load(earlier)
    shape = Variable(0)
    with when(holder != 0):
        shape.set(Header.shape.load(holder))
    race = count * RACE_SIZE + RACES
    with each(RACES, race, RACE_SIZE) as known:
        same = (Access.pc.load(_side(known, 0)) == earlier_pc) & (Access.pc.load(_side(known, 1)) == pc)
        with when(same & (RaceRecord.shape.load(known) == shape.get())):
            give(const(0))
    with when(count == records.MAX_RACES):
        give(const(0))
    Search.race_count.store(STATE, count + 1)
    RaceRecord.shape.store(race, shape.get())
    RaceRecord.offset.store(race, offset)
    memory.copy(_side(race, 0), earlier, Access.SIZE)
    return _side(race, 1)


def _side(race: Value, which: Operand) -> Value:
    return race + RaceRecord.SIZE + const(which) * Access.SIZE
