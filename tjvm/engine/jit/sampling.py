"""The ring through which running code tells the compiler what is hot.

A sample is the address of a Unit or of an Exit. A lost one does no harm.
"""

from tjvm.classes.records import ClassRecord, MethodRecord
from tjvm.codegen import memory
from tjvm.codegen.flow import block, each, when
from tjvm.codegen.records import Views
from tjvm.codegen.routines import Routine
from tjvm.codegen.values import I32, I64, VOID, Value, const, external, select
from tjvm.engine.jit.records import JIT_STATE, SAMPLE_ROOM, SAMPLES, JitState, Unit

_NAP, _MOST_NAPS = 200, 100_000  # in microseconds; a compiler that has died must not hang the program


def _sample(unit: Value) -> None:
    number = memory.fetch_and("add", JitState.samples_taken.at(JIT_STATE), const(1))
    memory.store((number & SAMPLE_ROOM - 1) * 8 + SAMPLES, unit, order=memory.RELEASE)
    with when(JitState.waits.load(JIT_STATE) != 0), block() as served:
        with each(0, _MOST_NAPS):
            served.jump_if(JitState.samples_served.load(JIT_STATE, memory.ACQUIRE) > number)
            external("usleep", I32, const(_NAP, I32))
        JitState.waits.store(JIT_STATE, 0)


sample = Routine(_sample, (I64,), VOID, "noinline")


def sample_if_due(unit: Value, method: Value) -> None:
    is_library = ClassRecord.application.load(MethodRecord.holder_address.load(method)) == 0
    mask = select(is_library, JitState.library_mask.load(JIT_STATE), JitState.sample_mask.load(JIT_STATE))
    with when((Unit.count.load(unit) & mask == 0) & (Unit.refused.load(unit) == 0)):
        Unit.method.store(unit, method)
        sample(unit)


def samples_between(views: Views, first: int, stop: int) -> list[int]:
    numbers = range(max(first, stop - SAMPLE_ROOM), stop)
    return [unit for number in numbers if (unit := views.i64[SAMPLES // 8 + number % SAMPLE_ROOM])]
