"""The event log, which the kernel writes without stopping and Python reads afterwards."""

from tjvm.classes.records import UNINITIALIZED, ClassRecord, MethodRecord, Statics
from tjvm.classfile import flags
from tjvm.codegen import memory
from tjvm.codegen.flow import block, each, when
from tjvm.codegen.routines import routine
from tjvm.codegen.values import I32, I64, Value, select
from tjvm.engine.records import Context, Frame
from tjvm.explore.watching import records
from tjvm.explore.watching.records import APPLICATION, LOG, LOG_LENGTH, Entry, Search, Watch, watch_of
from tjvm.heap.layout import Header, Slot
from tjvm.heap.region import SEARCH_STATE as STATE


def is_logging() -> Value:
    return Search.logging.load(STATE) != records.NO_LOG


def is_recording() -> Value:
    return Search.logging.load(STATE) == records.EVENTS


def is_footprint() -> Value:
    return Search.logging.load(STATE) == records.FOOTPRINTS


def is_statics(holder: Value) -> Value:
    return ClassRecord.statics_of.load(Header.shape.load(holder)) != 0


@routine(I64, I64, I64, I32, I64, I64, returns=I64)
def append(thread: Value, fp: Value, pc: Value, kind: Value, holder: Value, offset: Value) -> Value:
    """Gives the entry, for the caller to add to."""
    watch, count = watch_of(thread), Search.log_count.load(STATE)
    entry = (count & LOG_LENGTH - 1) * Entry.SIZE + LOG
    Search.log_count.store(STATE, count + 1)
    Watch.last_entry.store(watch, entry)
    memory.fill(entry, Entry.SIZE)
    for field, value in (
        (Entry.holder, holder),
        (Entry.offset, offset),
        (Entry.step, Search.steps.load(STATE)),
        (Entry.number, Watch.number.load(watch)),
        (Entry.pc, pc),
        (Entry.kind, kind),
        (Entry.mode, Frame.mode.load(fp)),
    ):
        field.store(entry, value)
    with when(is_recording()):
        _find_user(thread, fp, pc, entry)
        with when((kind == records.READ) & (holder != 0)), when(is_statics(holder)):
            Entry.initializing.store(entry, (Statics.state.load(holder) > UNINITIALIZED).to(I32))
    return entry


def _find_user(thread: Value, fp: Value, pc: Value, entry: Value) -> None:
    with block() as found, each(fp, Context.stack_end.load(thread), Frame.SIZE) as frame:
        mode, method = Frame.mode.load(frame), Frame.method.load(frame)
        with when(mode == APPLICATION):
            Entry.user_method.store(entry, method)
            Entry.user_pc.store(entry, select(frame == fp, pc, Frame.pc.load(frame)))
            found.jump()
        with when(mode != records.PROXY):
            first = Slot.reference.load(frame - Frame.locals.load(frame))
            Entry.call.store(entry, method)
            Entry.receiver.store(entry, select(MethodRecord.flags.load(method) & flags.STATIC == 0, first, 0))


@routine(I64, I64, I64)
def returned(thread: Value, fp: Value, result: Value) -> None:
    """If the application called this frame, and it logged something, tell that entry the call's result."""
    entry, caller = Watch.last_entry.load(watch_of(thread)), fp + Frame.SIZE
    with when((entry != 0) & (Frame.mode.load(caller) == APPLICATION)):
        same = Entry.call.load(entry) == Frame.method.load(fp)
        with when(same & (Entry.user_pc.load(entry) == Frame.pc.load(caller))):
            Entry.result.store(entry, result)
            Entry.has_result.store(entry, 1)
            Watch.last_entry.store(watch_of(thread), 0)
