"""The mark word: uncontended monitors, and identity hashes.

The word holds only the owner. Each entry to a monitor pushes the object on the thread's stack of held
monitors, with a note of whether it was held already, so recursion needs no counter and cannot overflow one.
"""

from typing import TYPE_CHECKING

from tjvm.codegen import memory
from tjvm.codegen.flow import each, give, when
from tjvm.codegen.routines import routine
from tjvm.codegen.values import I1, I32, I64, Value, const, select
from tjvm.engine import atomics, records
from tjvm.engine.records import HAS_ENTRANTS, LOCK_FLAGS, OWNER_SHIFT, Context, EngineState
from tjvm.heap.layout import Header, Slot, address_of, reference_to
from tjvm.heap.region import ENGINE_STATE

if TYPE_CHECKING:
    from tjvm.engine.machine import Machine


def is_owner(thread: Value, holder: Value) -> Value:
    return Header.lock.load(holder, memory.OPAQUE) >> OWNER_SHIFT == Context.index.load(thread)


def enter(machine: Machine, holder: Value) -> None:
    thread = machine.thread
    entry = Context.locks.load(thread) - Slot.SIZE
    with machine.unless(entry >= Context.locks_limit.load(thread)):
        machine.trap(records.OVERFLOW)
    word, me = Header.lock.load(holder, memory.OPAQUE), Context.index.load(thread)
    again = word >> OWNER_SHIFT == me
    with when(~again, likely=True):
        free = word & LOCK_FLAGS
        with machine.unless(
            atomics.compare_and_swap(Header.lock.at(holder), free, free | me << OWNER_SHIFT) == free
        ):
            machine.trap(records.CONTENDED, holder)
    Slot.primitive.store(entry, again)
    Slot.reference.store(entry, reference_to(holder))
    Context.locks.store(thread, entry)


def exit_top(machine: Machine) -> None:
    """Never traps: entrants could not run before the next switch, and the scheduler wakes them then."""
    entry = Context.locks.load(machine.thread)
    Context.locks.store(machine.thread, entry + Slot.SIZE)
    with when(Slot.primitive.load(entry) == 0, likely=True):
        holder = address_of(Slot.reference.load(entry))
        word = atomics.fetch_and("and", Header.lock.at(holder), const(LOCK_FLAGS, I32))
        with when(word & HAS_ENTRANTS != 0, likely=False):
            note_release(holder)
            Context.stay.store(machine.thread, 0, memory.OPAQUE)
            with when(EngineState.may_barge.load(ENGINE_STATE) == 0):
                machine.end_slice()


@routine(I64)
def note_release(holder: Value) -> None:
    note = EngineState.released_contended
    noted = note.load(ENGINE_STATE, memory.VOLATILE)
    with when((noted == reference_to(holder)) | (noted == records.SEVERAL)):
        give()
    with when(memory.compare_and_swap(note.at(ENGINE_STATE), const(0, I32), reference_to(holder)) != 0):
        note.store(ENGINE_STATE, records.SEVERAL, memory.RELEASE)


def holds_any(thread: Value) -> Value:
    return Context.locks.load(thread) != Context.stack.load(thread)


@routine(I64, I32, returns=I1)
def bring_to_top(thread: Value, reference: Value) -> Value:
    """For monitors released out of order. False if the thread does not hold this one."""
    top = Context.locks.load(thread)
    with (
        each(top, Context.stack.load(thread), Slot.SIZE) as entry,
        when(Slot.reference.load(entry) == reference),
    ):
        found = memory.load(I64, entry)
        memory.copy(top + Slot.SIZE, top, entry - top)
        memory.store(top, found)
        give(const(1, I1))
    return const(0, I1)


@routine(I64, I32, returns=I32)
def set_lock_bits(holder: Value, bits: Value) -> Value:
    return memory.fetch_and("or", Header.lock.at(holder), bits)


@routine(I64, I32, returns=I32)
def keep_lock_bits(holder: Value, bits: Value) -> Value:
    return memory.fetch_and("and", Header.lock.at(holder), bits)


@routine(I64, I32, I32, returns=I1)
def swap_word(address: Value, expected: Value, replacement: Value) -> Value:
    """Python's compare-and-swap."""
    return memory.compare_and_swap(address, expected, replacement) == expected


@routine(I64, I64, returns=I32)
def first_hash(thread: Value, holder: Value) -> Value:
    state = Context.hash_state.load(thread)  # Marsaglia's xorshift
    state ^= state << 13
    state ^= state.unsigned_shift(17)
    state ^= state << 5
    Context.hash_state.store(thread, state)
    fresh = state.unsigned_shift(1)
    fresh = select(fresh == 0, 1, fresh)
    earlier = memory.compare_and_swap(Header.hash.at(holder), const(0, I32), fresh)
    return select(earlier == 0, fresh, earlier)


def identity_hash(thread: Value, holder: Value) -> Value:
    with when(Header.hash.load(holder) == 0, likely=False):
        first_hash(thread, holder)
    return Header.hash.load(holder)
