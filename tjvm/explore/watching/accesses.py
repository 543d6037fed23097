"""What follows each access: it orders threads or is checked for races, by its order and its frame's mode."""

from tjvm.classes.records import ClassRecord, Statics
from tjvm.codegen.flow import block, each, give, when
from tjvm.codegen.routines import routine
from tjvm.codegen.values import I32, I64, Value, const, minimum, select
from tjvm.engine.records import Frame
from tjvm.explore.watching import log, records, shadow
from tjvm.explore.watching.records import (
    APPLICATION,
    HARMLESS,
    OPEN,
    READ,
    TRUSTED,
    WRITE,
    Cell,
    Entry,
    Watch,
    watch_of,
)
from tjvm.heap.layout import Header
from tjvm.heap.region import SEARCH_STATE

_LONGEST_CHECKED_RANGE = 256  # in bytes; of a longer copy, only the start is checked
_SITE = (I64, I64, I64)  # thread, frame and PC


def is_checked(mode: Value) -> Value:
    return (mode == APPLICATION) | (mode == OPEN)


def _log(site: tuple[Value, ...], kind: Value, place: tuple[Value, Value], *rest: Value) -> None:
    entry = log.append(*site, kind, *place)
    for field, value in zip((Entry.previous, Entry.value, Entry.order), rest, strict=False):
        field.store(entry, value)


@routine(*_SITE, I32, I64, I64, I64)
def plain(
    thread: Value, fp: Value, pc: Value, kind: Value, holder: Value, offset: Value, value: Value
) -> None:
    """An access that the program answers for."""
    notes = shadow.notes_of(pc)
    with when(log.is_logging(), likely=False):
        is_point = (notes & records.RACY != 0) | (records.Search.every_access.load(SEARCH_STATE) != 0)
        with when(log.is_recording() | is_point | (Watch.optimistic.load(watch_of(thread)) != 0)):
            _log((thread, fp, pc), kind, (holder, offset), value, value)
    excused = (kind == READ) & (Watch.optimistic.load(watch_of(thread)) != 0)
    with when(shadow.is_tracking() & (notes & HARMLESS == 0) & ~excused):
        shadow.check(thread, Frame.method.load(fp), pc, holder, offset, kind, 0)


@routine(*_SITE, I32, I64, I64, I64)
def plain_range(
    thread: Value, fp: Value, pc: Value, kind: Value, holder: Value, offset: Value, size: Value
) -> None:
    with when((holder == 0) | (size <= 0)):
        give()
    shape = Header.shape.load(holder)
    is_array = ClassRecord.component.load(shape) != 0
    with when(~is_array):  # a clone. A field may begin at any byte, and may be volatile
        with when(Frame.mode.load(fp) != APPLICATION):
            give()
        records.Search.mixes_modes.store(SEARCH_STATE, 1)
    with when(log.is_recording()):
        _log((thread, fp, pc), kind, (holder, offset), const(-1), const(0))
    with when(shadow.notes_of(pc) & records.RACY != 0, likely=False), when(log.is_footprint()):
        log.append(thread, fp, pc, kind, 0, records.RACING_COPY)
    shift = select(is_array, ClassRecord.element_shift.load(shape).to(I64), const(0))
    with when(shadow.is_tracking() & (Watch.optimistic.load(watch_of(thread)) == 0)):
        with each(0, minimum(size, _LONGEST_CHECKED_RANGE) >> shift) as index:
            shadow.check(thread, Frame.method.load(fp), pc, holder, offset + (index << shift), kind, 0)


@routine(*_SITE, I32, I32, I64, I64, I64, I64, I32)
def ordered(thread: Value, fp: Value, pc: Value, kind: Value, order: Value, *rest: Value) -> None:
    """An access that is not plain. `stored` is whether it wrote, which a compare-and-set may not have."""
    holder, offset, old, new, stored = rest
    watch, address = watch_of(thread), holder + offset
    with when(log.is_logging(), likely=False):
        logged = select((stored == 0) & log.is_footprint(), READ, kind)
        _log((thread, fp, pc), logged, (holder, offset), old, new, order)
    with when(~shadow.is_tracking()):
        give()
    # The library also leans on fences and on dependent loads. Its promises are kept by taking it as volatile.
    strong = (order == records.VOLATILE) | (Frame.mode.load(fp) >= TRUSTED)
    with when(kind != WRITE):
        acquires = strong | (order == records.ACQUIRE)
        shadow.gather(select(acquires, Watch.clock.at(watch), Watch.glimpsed.at(watch)), address)
    with when(Frame.mode.load(fp) < TRUSTED):
        shadow.check(thread, Frame.method.load(fp), pc, holder, offset, stored, 1)
    with when(stored != 0), block() as done:
        with when(strong | (order == records.RELEASE)):
            shadow.release(thread, address)
            done.jump()
        shadow.publish(address, Watch.fenced.at(watch))


@routine(*_SITE, I32, I64)
def monitor(thread: Value, fp: Value, pc: Value, kind: Value, holder: Value) -> None:
    """The monitor has been taken, or is about to be freed."""
    with when(log.is_logging() & (Frame.mode.load(fp) != records.MUTED), likely=False):
        _log((thread, fp, pc), kind, (holder, const(0)))
    with when(kind == records.LOCK):
        shadow.acquire(thread, holder)
        give()
    shadow.release(thread, holder)


@routine(*_SITE, I64)
def use(thread: Value, fp: Value, pc: Value, statics: Value) -> None:
    """Using a class comes after its initialisation (JLS 12.4.2), though no lock is taken any more."""
    cell, user = shadow.find(Statics.state.at(statics)), Watch.number.load(watch_of(thread)).to(I64) + 1
    with when(cell != 0), when(Cell.reads.load(cell) != user):
        Cell.reads.store(cell, user)
        shadow.acquire(thread, Statics.state.at(statics))
        with when(log.is_logging()):
            _log((thread, fp, pc), const(records.USE, I32), (statics, const(Statics.state.offset)))
