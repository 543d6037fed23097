"""The compiler's machine, first layer: operands and locals are staged values, and a trap is an exit.

Each module from here to translator.py adds one layer.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import cast

from tjvm.classes.records import MethodRecord
from tjvm.classfile import flags
from tjvm.classfile.bytecode import Instruction
from tjvm.codegen import memory
from tjvm.codegen.builder import current
from tjvm.codegen.flow import Label, Variable, fork, when
from tjvm.codegen.records import Field
from tjvm.codegen.values import BITS, I32, I64, Operand, Value, const
from tjvm.engine.jit.emitter import Emitter
from tjvm.engine.jit.entering import refill
from tjvm.engine.jit.exits import ExitPoint
from tjvm.engine.jit.guesses import Guesses
from tjvm.engine.jit.program import Program
from tjvm.engine.jit.records import OVERFLOW, unit_at
from tjvm.engine.jit.references import Facts, as_ref, lessons_of
from tjvm.engine.jit.state import Edge, State
from tjvm.engine.machine import Machine
from tjvm.heap.kinds import REFERENCE, Kind
from tjvm.heap.layout import Slot
from tjvm.heap.region import SITE_SCALE


def _number(value: Value) -> int:
    assert value.known is not None
    return value.known


class Operands(Machine):
    state: State
    before: State  # as the instruction began
    instruction: Instruction
    name: str  # of the instruction as the interpreter would run it, quick or not
    pc: int

    def __init__(self, program: Program, unit: int) -> None:
        self.program, self.region, self.unit = program, program.region, unit
        self.code = cast(Emitter, current())
        self.guesses = Guesses(program.region)
        self.thread, self.room, self.budget = (
            Value(I64, "%a0"),
            Value(I64, "%a1"),
            Variable(Value(I64, "%a2")),
        )
        self.exits: list[ExitPoint] = []
        self.edges_made = 0
        self._last_exit: ExitPoint | None = None

    # The instruction.

    def operand(self, at: int, type_: str, signed: bool = False) -> Value:
        data = self.region.read(self.pc + at, BITS[type_] // 8)
        return const(int.from_bytes(data, "big", signed=signed), I32)

    def site(self, field: Field) -> Value:
        return const(field.read(self.region, self.pc * SITE_SCALE))

    def here(self) -> Value:
        return const(self.pc, I32)

    def cases(self, key: Value, emitters: Mapping[int, Callable[[], None]]) -> None:
        if key.known is not None:
            emitters[key.known]()
            return
        stack = self.state.stack
        for case, emit in emitters.items():
            self.state.stack = stack.copy()
            with when(key == case):
                emit()
                self.next()
        self.bail()

    # The frame.

    def _as(self, kind: Kind, value: Value | None) -> Value:
        assert value is not None
        return self.state.resolve(value) if kind is REFERENCE else value.bits_as(kind.computed)

    def push(self, kind: Kind, value: Value) -> None:
        self.state.stack.append(as_ref(value) if kind is REFERENCE else value)
        if kind.slots == 2:
            self.state.stack.append(None)

    def pop(self, kind: Kind) -> Value:
        if kind.slots == 2:
            self.state.stack.pop()
        return self._as(kind, self.state.stack.pop())

    def push_slot(self, slot: Value | None) -> None:
        self.state.stack.append(slot)

    def pop_slot(self) -> Value | None:
        return self.state.stack.pop()

    def peek(self, kind: Kind, size: Value) -> Value:
        return self._as(kind, self.state.stack[-_number(size) // Slot.SIZE])

    def drop(self, size: Value) -> None:
        del self.state.stack[len(self.state.stack) - _number(size) // Slot.SIZE :]

    def spill_operands(self, size: Value) -> Value:
        for index, value in enumerate(self.state.stack[-_number(size) // Slot.SIZE :]):
            assert value is not None
            with self.code.unnoticed():
                memory.store(OVERFLOW + index * Slot.SIZE, value)
        return const(OVERFLOW)

    def local(self, kind: Kind, index: Value) -> Value:
        return self._as(kind, self.state.locals[_number(index)])

    def set_local(self, kind: Kind, index: Value, value: Value) -> None:
        self.push(kind, value)
        self.pop_local(index, kind.slots)

    def push_local(self, index: Value, slots: int) -> None:
        self.state.stack += [self.state.locals[_number(index)], None][:slots]

    def pop_local(self, index: Value, slots: int) -> None:
        for slot in reversed(range(slots)):
            self.state.locals[_number(index) + slot] = self.state.stack.pop()

    # Paths.

    def begin(self) -> None:
        """The state as it stands is one from which the interpreter could go on."""
        self.settle()
        self.code.forked = False
        self.before = self.state.copy()

    def settle(self) -> None:
        """Forget whatever the effects so far have outdated."""
        if self.code.affected:
            self.state.checkpoint = None
        if self.code.clobbered:
            self.state.fields = {}
        self.code.affected = self.code.clobbered = False

    def learn(self, facts: Facts) -> None:
        if self.code.reachable and not self.code.forked:
            self.state.facts.update(facts)

    def branch_off(self, bci: int) -> Edge:
        """An edge for a path, as it is now, that goes to `bci`. The caller makes the jump."""
        state = self.state.copy()
        state.bci = bci
        if self.code.affected:
            state.checkpoint = None
        if self.code.clobbered:
            state.fields = {}
        self.edges_made += 1
        return Edge(self.code.fresh("edge"), state)

    def send(self, edge: Edge) -> None:
        edge.state.activation.pending.setdefault(edge.state.bci, []).append(edge)

    def go_to(self, bci: int) -> None:
        if self.code.reachable:
            edge = self.branch_off(bci)
            self.code.terminate(f"br label %{edge.label}")
            self.send(edge)

    def next(self, length: int | None = None) -> None:
        self.go_to(self.instruction.bci + self.instruction.length)

    def jump(self, offset: Value) -> None:
        self.go_to(self.instruction.bci + _number(offset))

    # Exits. The interpreter runs the instruction again, so it does whatever is rare.

    def new_exit(
        self, state: State, *, counted: bool = True, blames: int = 0, call_length: int = 0
    ) -> ExitPoint:
        self.exits.append(ExitPoint(self.code.fresh("exit"), state, self.unit * counted, blames, call_length))
        return self.exits[-1]

    def exit_here(self, blamed_pc: int = 0) -> ExitPoint:
        point = self.state.checkpoint = self.before.checkpoint = self.before.checkpoint or self.new_exit(
            self.before
        )
        if blamed_pc and blamed_pc not in point.blaming:
            point.blaming[blamed_pc] = self.new_exit(point.state, blames=unit_at(blamed_pc))
        return point.blaming.get(blamed_pc, point)

    def bail(self, point: ExitPoint | None = None) -> None:
        if self.code.reachable:
            self._last_exit = point or self.exit_here()
            self.code.terminate(f"br label %{self._last_exit.label}")

    def guard(self, condition: Value, expected: bool = True, point: ExitPoint | None = None) -> None:
        if condition.known is not None:
            if bool(condition.known) != expected:
                self.bail(point)
        elif self.code.reachable:
            rest, away = Label(), Label()
            away.name = (point or self.exit_here()).label
            with self.code.unnoticed():
                fork(condition, *((rest, away) if expected else (away, rest)), likely=expected)
            rest.place()
            self.learn(lessons_of(condition, expected))

    @contextmanager
    def unless(self, condition: Value) -> Iterator[None]:
        mark, edges, self._last_exit = self.code.mark(), self.edges_made, None
        with super().unless(condition):
            yield
        if self._last_exit and edges == self.edges_made:  # the usual body, which needs no block of its own
            self.code.rewind(mark)
            self.guard(condition, point=self._last_exit)

    def trap(self, reason: int, argument: Operand = 0) -> None:
        self.bail()

    def detour(self, helper: int, *arguments: tuple[Kind, Value]) -> None:
        self.bail()

    def frames(self) -> Value:
        self.bail()
        return Value(I64, "poison")

    def caller(self) -> Value:
        callers = self.state.activation.callers
        return const(callers[-1].activation.method.address) if callers else super().caller()

    def decline(self) -> None:
        """A site where an intrinsic declines is next compiled to use the method's bytecode."""
        is_native = MethodRecord.flags.read(self.region, _number(self.callee)) & flags.NATIVE
        if self.code.reachable:
            self.bail(self.exit_here(0 if is_native else self.pc))

    def poll(self, floor: Operand = 0) -> None:
        self.budget.add(-1)
        with self.code.unnoticed(), when(self.budget.get() < floor, likely=False):
            self.budget.set(refill(self.thread))
            self.guard(self.budget.get() >= 0)

    def spend(self, amount: int) -> None:
        self.budget.add(-amount)

    def end_slice(self) -> None:
        self.budget.set(0)
