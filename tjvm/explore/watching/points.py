"""Scheduling points: a thread passes them while it has fuel, and stops early when it seems to be spinning."""

from tjvm.codegen.flow import Variable, block, give, when
from tjvm.codegen.routines import routine
from tjvm.codegen.values import I1, I32, I64, Value, const
from tjvm.engine.records import Frame
from tjvm.explore.watching import records
from tjvm.explore.watching.records import LOOP, QUIET, TRUSTED, YIELD, Search, Watch, watch_of
from tjvm.explore.watching.shadow import notes_of
from tjvm.heap.region import SEARCH_STATE as STATE

LOOPS_PER_POINT = 2000
_REPEATS_OF_A_SPIN = 3
_LONGEST_SPIN = 64  # in points


@routine(I64, I32, I64, I32, I64, returns=I1)
def passes(thread: Value, mode: Value, pc: Value, kind: Value, location: Value) -> Value:
    """Whether the thread may perform the operation now. If not, that becomes its pending one."""
    watch = watch_of(thread)
    with block() as counted:
        with when(Search.granted.load(STATE) != 0):
            Search.granted.store(STATE, 0)
            counted.jump()
        with when((mode == QUIET) & (Watch.armed.load(watch) == 0) & (kind != YIELD) & (kind != LOOP)):
            give(const(1, I1))
        spinning = _comes_back(watch, pc << 36 ^ location) | (kind == YIELD)
        # The library spins a few hundred times before it parks, which is not worth a trap each time.
        must_stop = spinning & ((mode < TRUSTED) | (Search.alone.load(STATE) == 0))
        with when(must_stop | (Search.fuel.load(STATE) <= 0)):
            Watch.kind.store(watch, kind)
            Watch.location.store(watch, location)
            Watch.spinning.store(watch, spinning.to(I32))
            give(const(0, I1))
        Search.fuel.add(STATE, -1)
        Search.steps.add(STATE, 1)
    Watch.armed.store(watch, 0)
    Watch.loops.store(watch, 0)
    Search.last_location.store(STATE, location)
    with when((Search.alarms.load(STATE) >> (location >> 2) % 63) & 1 != 0):
        Search.fuel.store(STATE, 0)
    return const(1, I1)


def _comes_back(watch: Value, position: Value) -> Value:
    changes, answer = Search.changes.load(STATE), Variable(0, I1)
    with block() as done:
        with when(changes == Watch.anchor_changes.load(watch)):
            with when(position == Watch.anchor.load(watch)):
                Watch.repeats.add(watch, 1)
                Watch.anchor_age.store(watch, 0)
                answer.set(Watch.repeats.load(watch) >= _REPEATS_OF_A_SPIN)
                done.jump()
            Watch.anchor_age.add(watch, 1)
            done.jump_if(Watch.anchor_age.load(watch) < _LONGEST_SPIN)
        Watch.anchor.store(watch, position)
        Watch.anchor_changes.store(watch, changes)
        Watch.anchor_age.store(watch, 0)
        Watch.repeats.store(watch, 0)
    return answer.get()


@routine(I64, I64, I64, returns=I1)
def pauses(thread: Value, fp: Value, pc: Value) -> Value:
    """Whether a stepper stops before this instruction. One that runs again after a trap counts once."""
    watch, here = watch_of(thread), fp << 28 ^ pc
    with when((Frame.mode.load(fp) != records.APPLICATION) | (Watch.seen.load(watch) == here)):
        give(const(0, I1))
    Watch.seen.store(watch, here)
    return (Search.pausing.load(STATE) == records.AT_INSTRUCTIONS) | (notes_of(pc) & records.BREAKPOINT != 0)


def note_change(thread: Value, to_digest: Value) -> None:
    Search.digest.add(STATE, to_digest)
    Search.changes.add(STATE, 1)
    Search.changed_at.store(STATE, Search.steps.load(STATE))
    Watch.changes.add(watch_of(thread), 1)


def note_write(thread: Value, address: Value, old: Value, new: Value) -> None:
    """The digest is a sum over all variables, so undoing a write restores it."""
    with when(old != new):
        note_change(thread, scramble(scramble(address) + new) - scramble(scramble(address) + old))


def scramble(bits: Value) -> Value:
    bits *= 0x9E3779B97F4A7C15
    return (bits ^ bits.unsigned_shift(32)) * 0xD6E8FEB86659FD93
