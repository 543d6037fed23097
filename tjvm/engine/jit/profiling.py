"""The interpreter that runs beside the compiler: it counts, notes what it meets, and enters compiled code."""

from tjvm.classes.records import MethodRecord
from tjvm.codegen.flow import each, give, when
from tjvm.codegen.routines import Routine
from tjvm.codegen.values import I64, VOID, Value, const
from tjvm.engine.interpreter import Interpreter
from tjvm.engine.jit.records import (
    JIT_STATE,
    BranchProfile,
    ClassProfile,
    ClassRow,
    JitState,
    Unit,
    profile_at,
    rows_for,
    unit_at,
    unit_of_method,
)
from tjvm.engine.jit.sampling import sample_if_due
from tjvm.heap.layout import address_of


def _note_class(profile: Value, klass: Value, rows: Value) -> None:
    first = profile + ClassProfile.SIZE
    with each(first, first + rows * ClassRow.SIZE, ClassRow.SIZE) as row:
        listed = ClassRow.klass.load(row)
        with when((listed == klass) | (listed == 0)):
            ClassRow.klass.store(row, klass)
            ClassRow.count.add(row, 1)
            give()
    ClassProfile.others.add(profile, 1)


note_class = Routine(_note_class, (I64, I64, I64), VOID, "alwaysinline")


class ProfilingInterpreter(Interpreter):
    """Counts are not atomic, and may wrap: they only steer guesses, which compiled code checks."""

    _switching = _dispatching = False

    def set_budget(self, budget: Value) -> None:
        self._budget.set(budget)

    def begin(self, method: Value) -> None:
        self._arrive(unit_of_method(method), MethodRecord.start.load(method))

    def invoke(self, method: Value) -> None:
        if self._dispatching:  # compiled code that dispatches to an intrinsic needs a unit to call
            unit = unit_of_method(method)
            with when(MethodRecord.entry.load(method) != 0, likely=False), when(Unit.code.load(unit) == 0):
                Unit.count.add(unit, 1)
                sample_if_due(unit, method)
        super().invoke(method)

    def jump(self, offset: Value) -> None:
        target = self.pc + offset.to(I64)
        if self._switching:
            Unit.led_to.store(unit_at(target), 1)
        with when(offset <= 0):
            self.poll()
            self._arrive(unit_at(target), target)
        super().jump(offset)

    def catch(self, handler: Value) -> None:
        Unit.led_to.store(unit_at(handler), 1)
        super().catch(handler)

    def _arrive(self, unit: Value, pc: Value) -> None:
        count = Unit.count.load(unit) + 1
        Unit.count.store(unit, count)
        with when((Unit.code.load(unit) != 0) | (count & JitState.sample_mask.load(JIT_STATE) == 0)):
            self.tail_call(f'@"{self.name}.compiled"', pc, unit, const(0), self.sp)
        self.dispatch(pc)

    def branch(self, condition: Value, offset: Value) -> None:
        with when(condition):
            BranchProfile.taken.add(profile_at(self.pc), 1)
            self.jump(offset)
        BranchProfile.skipped.add(profile_at(self.pc), 1)

    def switch(self, key: Value, dense: bool) -> None:
        self._switching = True
        super().switch(key, dense)

    def receiver_class(self, receiver: Value) -> Value:
        klass, self._dispatching = self.class_of(receiver), True
        note_class(profile_at(self.pc), klass, rows_for(self.length.known or 3))
        return klass

    def is_instance(self, reference: Value, klass: Value, null_is: bool = False) -> Value:
        if self.length.known == 3:  # a cast or instanceof, whose cells hold nothing else
            with when(reference == 0):
                ClassProfile.nulls.store(profile_at(self.pc), 1)
            with when(reference != 0):
                self.receiver_class(address_of(reference))
        return super().is_instance(reference, klass, null_is)
