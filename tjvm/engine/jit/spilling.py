"""Turns compiled frames into ordinary ones.

Each compiled frame, on its way out, appends its live values and the address of an Exit to a buffer. When the
outermost has returned, the Exits are followed from the outside in. Nothing can collect meanwhile.
"""

from collections.abc import Callable

from tjvm.codegen import memory
from tjvm.codegen.builder import Module, current
from tjvm.codegen.flow import Label, Variable, each, loop, switch, when
from tjvm.codegen.routines import Routine
from tjvm.codegen.values import I8, I16, I32, I64, VOID, Value, const, select
from tjvm.engine.jit import records as jit
from tjvm.engine.jit.records import (
    JIT_STATE,
    OVERFLOW,
    SPILL_STATE,
    SPILLED,
    Exit,
    JitState,
    SpillState,
    Step,
    Unit,
)
from tjvm.engine.jit.sampling import sample
from tjvm.engine.records import Context, Frame
from tjvm.heap.allocation import allocate
from tjvm.heap.kinds import REFERENCE
from tjvm.heap.layout import ArrayHeader, Header, Root, Shape, Slot, address_of, reference_to
from tjvm.heap.region import HEAP_STATE
from tjvm.heap.spaces import HeapState

SPILL = "tjvm.engine.jit.spill"
_WORD = 8
_EXITS_PER_SAMPLE = 64


def define_spill(module: Module) -> None:
    """An exit calls this with its Exit and its values. Those that do not fit in registers are at OVERFLOW."""
    with module.function(SPILL, jit.OUTCOME, [I64] * (1 + jit.SPILL_REGISTERS), jit.CONVENTION):
        exit_, start = Value(I64, "%a0"), SpillState.size.load(SPILL_STATE)
        for index in range(jit.SPILL_REGISTERS):
            memory.store(start + (SPILLED + index * _WORD), Value(I64, f"%a{index + 1}"))
        size = Exit.value_count.load(exit_) * _WORD
        with each(jit.SPILL_REGISTERS * _WORD, size, _WORD) as offset:
            memory.store(start + offset + SPILLED, memory.load(I64, offset + OVERFLOW), order=memory.OPAQUE)
        memory.store(start + size + SPILLED, exit_)
        SpillState.size.store(SPILL_STATE, start + size + _WORD)
        current().terminate(f"ret {jit.OUTCOME} {{i64 poison, i64 {jit.HAS_SPILLED}}}")


class _Rebuilder:
    """Follows steps. The first frame takes the place of the one that the interpreter handed over."""

    def __init__(self, thread: Value, lp: Value, fp: Value) -> None:
        self.thread = thread
        self.lp, self.sp, self.fp = Variable(lp), Variable(lp), Variable(fp + Frame.SIZE)
        self.advance = Variable(Frame.advance.load(fp))
        self.holder = Variable(0)

    def follow(self, step: Value, values: Value) -> None:
        source, place, bits = Step.source.load(step), Step.place.load(step), Step.bits.load(step)
        value = select(source == jit.FROM_BITS, bits, memory.load(I64, values + source.to(I64) * _WORD))
        reference, slot = value.to(I32), self.lp.get() + place

        def make(made: Value) -> None:
            memory.store(values + place * _WORD, made.unsigned())

        def set_wide() -> None:
            memory.store(slot, value & 0xFFFFFFFF)
            memory.store(slot + Slot.SIZE, value.unsigned_shift(32))

        def prefer_cached(index: Value) -> None:
            with when(index.below(ArrayHeader.length.load(self.holder.get()).to(I64))):
                make(memory.load(I32, self.holder.get() + ArrayHeader.SIZE + index * REFERENCE.size))

        def storing(type_: str) -> Callable[[], None]:
            return lambda: memory.store(self.holder.get() + place, value.to(type_))

        actions: dict[int, Callable[[], None]] = {
            jit.FRAME: lambda: self._push_frame(place, bits & 0xFFFFFFFF, bits >> 32),
            jit.CALLING: lambda: self.advance.set(bits.to(I32)),
            jit.LOCKED: lambda: Frame.locked.store(self.fp.get(), 1),
            jit.SET_NARROW: lambda: memory.store(slot, value & 0xFFFFFFFF),
            jit.SET_OBJECT: lambda: memory.store(slot, value << 32),
            jit.SET_WIDE: set_wide,
            jit.FROM_ROOT: lambda: make(Root.reference.load(bits)),
            jit.FROM_FIELD: lambda: make(memory.load(I32, address_of(reference) + bits)),
            jit.NEW: lambda: make(reference_to(self._new(bits))),
            jit.HOLDER: lambda: self.holder.set(address_of(reference)),
            jit.CACHED_NARROW: lambda: prefer_cached(value.to(I32).to(I64) - bits),
            jit.CACHED_WIDE: lambda: prefer_cached(value - bits),
            **{jit.STORE + shift: storing(type_) for shift, type_ in enumerate((I8, I16, I32, I64))},
        }
        labels, done = {action: Label() for action in actions}, Label()
        switch(Step.action.load(step), labels, done)
        for action, emit in actions.items():
            labels[action].place()
            emit()
            done.jump()
        done.place()

    def _push_frame(self, method: Value, pc: Value, size: Value) -> None:
        lp, fp = self.sp.get(), self.fp.get() - Frame.SIZE
        with each(lp, lp + size, Slot.SIZE) as slot:
            memory.store(slot, const(0), order=memory.OPAQUE)
        Frame.method.store(fp, method)
        Frame.pc.store(fp, pc)
        Frame.locals.store(fp, fp - lp)
        Frame.advance.store(fp, self.advance.get())
        Frame.locked.store(fp, 0)
        self.lp.set(lp)
        self.sp.set(lp + size)
        self.fp.set(fp)

    def _new(self, klass: Value) -> Value:
        """An object that compiled code never made. It cannot be refused, so it may overdraw eden."""
        size, address, made = Shape.size.load(klass), Variable(0), Label()

        def overdraw() -> None:
            address.set(memory.fetch_and("add", HeapState.eden_top.at(HEAP_STATE), size))
            memory.fill(address.get(), size)
            SpillState.overdrawn.store(SPILL_STATE, 1)
            made.jump()

        address.set(allocate(self.thread, size, overdraw))
        made.place()
        Header.shape.store(address.get(), klass)
        return address.get()


def _rebuild_frames(thread: Value, lp: Value, fp: Value) -> None:
    """Leaves the new top of the stack in the thread's record."""
    SpillState.overdrawn.store(SPILL_STATE, 0)
    rebuilder, end = _Rebuilder(thread, lp, fp), Variable(SpillState.size.load(SPILL_STATE) + SPILLED)
    with loop() as unwinding:
        exit_ = memory.load(I64, end.get() - _WORD)
        values = end.get() - (Exit.value_count.load(exit_) + 1) * _WORD
        first = exit_ + Exit.SIZE
        with each(first, first + Exit.step_count.load(exit_) * Step.SIZE, Step.SIZE) as step:
            rebuilder.follow(step, values)
        end.set(values)
        unwinding.require(values > SPILLED)
    SpillState.size.store(SPILL_STATE, 0)
    SpillState.budget.store(SPILL_STATE, memory.load(I64, SPILLED))  # the innermost frame's first value
    Context.sp.store(thread, rebuilder.sp.get())
    Context.fp.store(thread, rebuilder.fp.get())
    _account_for(exit_)


def _account_for(exit_: Value) -> None:
    JitState.spills.add(JIT_STATE, 1)
    blames = Exit.blames.load(exit_)
    with when(blames != 0):
        Unit.blamed.store(blames, 1)
    Exit.taken.add(exit_, 1)
    wanted = SpillState.wanted.load(SPILL_STATE)
    SpillState.wanted.store(SPILL_STATE, 0)
    with when((Exit.unit.load(exit_) != 0) & (Exit.taken.load(exit_) % _EXITS_PER_SAMPLE == 0)):
        sample(select(wanted != 0, wanted | jit.WANTED, exit_))


rebuild_frames = Routine(_rebuild_frames, (I64, I64, I64), VOID, "noinline")
