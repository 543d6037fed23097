"""From the interpreter into compiled code, and back."""

import time
from collections.abc import Sequence
from copy import copy

from tjvm.classes.records import MethodRecord
from tjvm.codegen import memory
from tjvm.codegen.builder import current
from tjvm.codegen.flow import each, give, when
from tjvm.codegen.routines import Routine
from tjvm.codegen.values import I64, Value, computed, const, minimum, select
from tjvm.engine import records
from tjvm.engine.intrinsics.threads import read_clock
from tjvm.engine.jit import records as jit
from tjvm.engine.jit.profiling import ProfilingInterpreter
from tjvm.engine.jit.records import (
    JIT_STATE,
    OVERFLOW,
    REGISTER_SLOTS,
    SPILL_STATE,
    JitState,
    SpillState,
    Unit,
)
from tjvm.engine.jit.sampling import sample_if_due
from tjvm.engine.jit.spilling import rebuild_frames
from tjvm.engine.records import Context, EngineState, Frame
from tjvm.heap.kinds import INT, LONG, REFERENCE
from tjvm.heap.layout import ALIGNMENT, Slot
from tjvm.heap.region import ENGINE_STATE

_MOST_BUDGET = 2**30
_SPARE_SLICE = 50_000


def call_compiled(
    code: str, thread: Value, room: Value, budget: Value, slots: Sequence[Value]
) -> list[Value]:
    """`code` is an LLVM operand. Gives the result and what is left of the budget."""
    arguments = ", ".join(map(str, [memory.BASE, thread, room, budget, *slots]))
    outcome = current().assign(f"call {jit.CONVENTION} {jit.OUTCOME} {code}({arguments}) nounwind")
    return [computed(I64, f"extractvalue {jit.OUTCOME} {outcome}, {index}") for index in range(2)]


def _argument(slot: Value) -> Value:
    """Whatever begins in this slot: the callee ignores the upper half unless it expects a wide value."""
    lower = Slot.primitive.load(slot) | Slot.reference.load(slot)
    return lower.unsigned() | Slot.primitive.load(slot + Slot.SIZE).unsigned() << 32


def run_unit(m: ProfilingInterpreter) -> None:
    """Run the top frame, which is at the start of the unit in `callee`, as compiled code if there is any."""
    unit = m.callee
    with when(Unit.code.load(unit, memory.ACQUIRE) == 0):
        sample_if_due(unit, m.method)
    code, size = Unit.code.load(unit, memory.ACQUIRE), m.sp - m.lp
    room = minimum(m.fp - m.lp - jit.LARGEST_FRAME, JitState.most_room.load(JIT_STATE))
    with when((code == 0) | (room < jit.LARGEST_FRAME) | (size != MethodRecord.locals_size.load(m.method))):
        m.dispatch(m.pc)
    with each(REGISTER_SLOTS * Slot.SIZE, size, Slot.SIZE) as offset:
        memory.store(offset + OVERFLOW, _argument(m.lp + offset), order=memory.OPAQUE)
    slots = [_argument(m.lp + index * Slot.SIZE) for index in range(REGISTER_SLOTS)]
    stress = JitState.stress.load(JIT_STATE) != 0
    given = minimum(
        m.budget, select(stress, (const(1) << (Unit.count.load(unit) & 7).unsigned()) - 1, _MOST_BUDGET)
    )
    result, left = call_compiled(memory.pointer(code).name, m.thread, room, given, slots)
    with when(left == jit.HAS_SPILLED):
        _resume_spilled(copy(m), m.budget - given)
    m.set_budget(m.budget - given + left)
    Frame.locked.store(m.fp, 0)
    kinds = {jit.NARROW: INT, jit.OBJECT: REFERENCE, jit.WIDE: LONG}
    for number, kind in kinds.items():
        with when(Unit.result.load(unit) == number):
            path = copy(m)  # each path moves registers of its own
            path.push(kind, result.to(kind.computed))
            path.leave(kind)
    m.leave(None)


def _resume_spilled(m: ProfilingInterpreter, withheld: Value) -> None:
    rebuild_frames(m.thread, m.lp, m.fp)
    m.set_budget(withheld + SpillState.budget.load(SPILL_STATE))
    m.fp = Context.fp.load(m.thread)
    m.pc, m.lp = Frame.pc.load(m.fp), m.fp - Frame.locals.load(m.fp)
    m.sp = m.restart_sp = Context.sp.load(m.thread)
    with m.unless(SpillState.overdrawn.load(SPILL_STATE) == 0):
        m.trap(records.MEMORY, ALIGNMENT)
    m.dispatch(m.pc)


def _refill(thread: Value) -> Value:
    """A new budget for compiled code that has spent its own, or -1 if it must spill."""
    with when(JitState.stress.load(JIT_STATE) != 0):
        give(const(-1))
    with when(Context.stay.load(thread, memory.OPAQUE) != 0):
        give(const(records.LAP))
    is_late = read_clock(thread, time.CLOCK_MONOTONIC) >= JitState.spare_until.load(JIT_STATE)
    to_wake = EngineState.released_contended.load(ENGINE_STATE) | EngineState.unparked.load(ENGINE_STATE)
    return select(is_late | (to_wake != 0), -1, _SPARE_SLICE)


refill = Routine(_refill, (I64,), I64, "noinline")
