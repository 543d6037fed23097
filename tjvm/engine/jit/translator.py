"""Writes a unit's LLVM function, by running each opcode's one definition on the compiler's machine."""

from typing import NamedTuple

from tjvm.classes.members import JavaMethod
from tjvm.classes.records import LOCK_METHOD
from tjvm.classfile.bytecode import MNEMONICS, Instruction
from tjvm.classfile.descriptors import split_method
from tjvm.codegen import memory
from tjvm.codegen.values import BITS, I32, I64, Value, const
from tjvm.engine.jit import records as jit
from tjvm.engine.jit.calls import FUNCTION, TOLL, Calls
from tjvm.engine.jit.emitter import UnitModule
from tjvm.engine.jit.exits import write_exit
from tjvm.engine.jit.flow import Block, Loop, Unsupported
from tjvm.engine.jit.guesses import Guesses
from tjvm.engine.jit.knowledge import NOT_NULL
from tjvm.engine.jit.program import Program
from tjvm.engine.jit.references import NULL, Escapes, Ref
from tjvm.engine.jit.state import LOCKING, Activation, Slots, State
from tjvm.engine.opcodes import OPCODES
from tjvm.engine.quick import NUMBERS
from tjvm.engine.records import Frame
from tjvm.heap.kinds import BY_LETTER, INT, REFERENCE, Kind
from tjvm.heap.layout import Slot, address_of

_NAMES = {number: name for name, number in NUMBERS.items()}
_FIRST_PARAMETER = 3  # after the thread, the room and the budget
_NEEDED, _POLL_FLOOR = Value(I64, "%needed"), Value(I64, "%floor")
_LOCK = Instruction(LOCKING, LOCK_METHOD, 1, ())


class Translation(NamedTuple):
    source: str
    size: int
    has_tight_loop: bool
    guesses: Guesses
    inlined: set[int]  # the units that this one covers
    called: set[int]


def translate(
    program: Program, unit: int, method: JavaMethod, loop: Loop | None, is_hasty: bool
) -> Translation:
    """A loop's unit takes every local as an argument, and ends by spilling when the loop does."""
    flow = program.flow(method)
    as_intrinsic = (
        not loop and method.entry and (flow is None or not Guesses(program.region).is_blamed(method.code))
    )
    activation = Activation(method, None if as_intrinsic else flow)
    if not (as_intrinsic or flow) or (as_intrinsic and activation.is_synchronized):
        raise Unsupported("no bytecode that can be compiled")
    parameter_kinds = {slot: BY_LETTER[type_[0]] for slot, type_ in _parameter_types(method).items()}
    kinds = activation.live_at(loop.start) if loop else parameter_kinds
    slots = (method.locals_size if loop else method.argument_size) // Slot.SIZE
    types = [f"i{BITS[kinds[slot].computed]}" if slot in kinds else I32 for slot in range(slots)]
    module = UnitModule()
    parameters = [I64] * _FIRST_PARAMETER + types[: jit.REGISTER_SLOTS]
    with module.function(FUNCTION, jit.OUTCOME, parameters, f"dso_local {jit.CONVENTION}"):
        translator = Translator(program, unit, is_hasty)
        translator.write_unit(activation, loop, kinds)
    return Translation(
        str(module),
        translator.size,
        translator.has_tight_loop,
        translator.guesses,
        translator.inlined,
        translator.called,
    )


def _parameter_types(method: JavaMethod) -> dict[int, str]:
    """By slot."""
    types, slot = {}, 0
    for descriptor in (f"L{method.holder.name};",) * (not method.is_static) + split_method(method.descriptor)[
        0
    ]:
        types[slot] = descriptor
        slot += BY_LETTER[descriptor[0]].slots
    return types


def _argument(slot: int, kind: Kind) -> Value:
    type_ = f"i{BITS[kind.computed]}"
    if slot < jit.REGISTER_SLOTS:
        value = Value(type_, f"%a{_FIRST_PARAMETER + slot}")
    else:
        value = memory.load(type_, jit.OVERFLOW + slot * Slot.SIZE)
    return Ref(value.name) if kind is REFERENCE else value.bits_as(kind.computed)


class Translator(Calls):
    def write_unit(self, activation: Activation, loop: Loop | None, kinds: dict[int, Kind]) -> None:
        method, slots = activation.method, activation.method.locals_size // Slot.SIZE
        locals_: Slots = [_argument(slot, kinds[slot]) if slot in kinds else None for slot in range(slots)]
        bci = loop.start if loop else LOCKING if activation.is_synchronized else 0
        self.state = State(activation, bci, locals_, [])
        if not loop and not method.is_static and isinstance(locals_[0], Ref):
            self.learn({(NOT_NULL, locals_[0].key): True})
        self.needed = method.frame_size + Frame.SIZE
        self.begin()
        if not method.is_native:
            self.guard(self.room >= _NEEDED)
            self.poll(_POLL_FLOOR)
        if activation.flow is None:
            self._write_intrinsic(method)
        elif loop:
            for slot, descriptor in _parameter_types(method).items():
                if slot not in activation.flow.assigned:
                    self.declare(locals_[slot], descriptor)
            self.write_loop(loop)
            for edge in (edge for edges in activation.pending.values() for edge in edges):
                self.resume(edge)
                self.bail(self.new_exit(self.state, counted=False))
        else:
            self.write_method(activation)
        self._finish(method)

    def _finish(self, method: JavaMethod) -> None:
        for point in self.exits:
            if point.label in self.code.targets:
                if method.is_native:  # the interpreter would not know to run its intrinsic again
                    raise Unsupported("a native method that may trap")
                self.code.start_block(point.label)
                write_exit(
                    point, Value(I64, "poison") if point.call_length else self.budget.get(), self.program
                )
        # Loops poll for themselves, so only code that makes calls has to on entry.
        late = {
            _NEEDED.name: self.needed,
            TOLL.name: 8 + self.size // 8,
            _POLL_FLOOR.name: 0 if self.calls else -(2**63),
        }
        self.code.allocas += [f"{name} = add i64 0, {value}" for name, value in late.items()]

    def _write_intrinsic(self, method: JavaMethod) -> None:
        self.instruction, self.name, self.pc = Instruction(0, 0, 1, ()), "intrinsic", method.code
        self.allocates_at_once = True
        self.state.stack = self.state.locals[: method.argument_size // Slot.SIZE]
        self.run_intrinsic(method)
        returns = split_method(method.descriptor)[1]
        self.leave(None if returns == "V" else BY_LETTER[returns[0]])
        if self.state.activation.pending:
            raise Unsupported("an intrinsic with several ends")

    def write_method(self, activation: Activation) -> None:
        assert activation.flow
        method = activation.method
        self.needed = max(self.needed, activation.offset + method.frame_size + Frame.SIZE)
        for slot, descriptor in _parameter_types(method).items():
            self.declare(self.state.locals[slot], descriptor)
        self.inlined.update(jit.unit_at(activation.code + start) for start in activation.flow.loops)
        if activation.is_synchronized:
            self._write(_LOCK)
        self.go_to(0)
        self.walk(activation, activation.flow.blocks, None)

    def write_block(self, block: Block) -> None:
        pending = self.state.activation.pending
        for instruction in block.instructions:
            if instruction.bci != block.start and instruction.bci in pending:
                self.go_to(instruction.bci)
                self.merge(pending.pop(instruction.bci))
            if not self.code.reachable:
                return
            self._write(instruction)
        self.go_to(instruction.bci + instruction.length)

    def _write(self, instruction: Instruction) -> None:
        """A call is written once for each receiver that is guessed, and perhaps once more for the rest."""
        self.size += 1
        self.state.bci = instruction.bci
        alternatives, before = self._write_copy(instruction, ())
        for label, ruled_out, weight in alternatives:
            self.go_to(instruction.bci + instruction.length)
            self.code.start_block(label)
            self.state = before.copy()
            self.state.weight = weight
            self.code.affected = self.code.clobbered = False
            more, before = self._write_copy(instruction, ruled_out)
            alternatives += more

    def _write_copy(
        self, instruction: Instruction, ruled_out: tuple[int, ...]
    ) -> tuple[list[tuple[str, tuple[int, ...], float]], State]:
        around, self.allocates_at_once = self.alternatives, False
        while True:
            self.instruction, self.pc = instruction, self.state.activation.code + instruction.bci
            self.ruled_out, self.alternatives = ruled_out, []
            self.begin()
            alternatives, before, mark = self.alternatives, self.before, self.code.mark()
            try:
                self._emit()
            except Escapes as escape:
                self.code.rewind(mark)
                self.state = before.copy()
                if escape.virtual in before.objects:
                    self.materialize(escape.virtual)
                else:
                    self.allocates_at_once = True
            else:
                self.alternatives = around
                return alternatives, before

    def _emit(self) -> None:
        opcode = self.region.bytes[self.pc]
        self.name = _NAMES[opcode]
        if opcode == LOCK_METHOD:
            method = self.state.activation.method
            mirror = const(method.holder.mirror)
            self.lock(address_of(self.root(mirror) if method.is_static else self.local(REFERENCE, const(0))))
        elif self.name in OPCODES:
            OPCODES[self.name].emit(self)
        else:  # it has not been quickened
            assert opcode < len(MNEMONICS), self.name
            self.guesses.rest_on(self.pc, bytes([opcode]))
            self._emit_unresolved()

    def _emit_unresolved(self) -> None:
        """Null passes a cast without resolving it, however often it runs."""
        if self.name not in ("checkcast", "instanceof"):
            self.bail()
            return
        self.guard(self.pop(REFERENCE) == NULL)
        if self.name == "checkcast":
            self.push(REFERENCE, NULL)
        else:
            self.push(INT, const(0, I32))
