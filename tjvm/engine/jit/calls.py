"""Calls: intrinsics, inlining, and calls to other units."""

from collections import Counter

from tjvm.classes.members import JavaMethod
from tjvm.classes.records import FORCE_INLINE, LAMBDA_FORM, MethodRecord, Site
from tjvm.classfile import flags
from tjvm.classfile.descriptors import argument_slots, split_method
from tjvm.codegen import memory
from tjvm.codegen.flow import when
from tjvm.codegen.values import BITS, I32, I64, Value, computed, const
from tjvm.engine import glue, locking
from tjvm.engine.intrinsics import INTRINSICS
from tjvm.engine.jit import records as jit
from tjvm.engine.jit.entering import call_compiled
from tjvm.engine.jit.exits import as_integer
from tjvm.engine.jit.flow import Flow
from tjvm.engine.jit.loops import Loops
from tjvm.engine.jit.program import Program
from tjvm.engine.jit.records import REGISTER_SLOTS, SpillState, Unit, unit_of_method
from tjvm.engine.jit.references import Constant
from tjvm.engine.jit.state import LOCKING, Activation, Slots
from tjvm.engine.records import Frame
from tjvm.engine.subtypes import TableEntry
from tjvm.heap.kinds import BY_LETTER, INT, REFERENCE, Kind
from tjvm.heap.layout import Slot
from tjvm.heap.region import SITE_SCALE

FUNCTION = "unit"
TOLL = Value(I64, "%toll")  # what a call takes from the room for the machine's own stack frame

# In instructions that have run.
_TRIVIAL, _TINY, _SMALL, _LARGE = 8, 14, 24, 160
_HASTY_UNIT, _UNIT_SIZE, _LARGEST_UNIT = 16, 700, 2500
_DEEPEST = 40
_WARM, _HOT = 0.01, 0.06  # shares of the hottest loop around the call


class Calls(Loops):
    def __init__(self, program: Program, unit: int, is_hasty: bool) -> None:
        super().__init__(program, unit)
        self._size_limit = _HASTY_UNIT if is_hasty else _LARGEST_UNIT
        self.needed = 0  # bytes of VM stack, should every frame spill
        self.inlined: set[int] = set()  # units
        self.called: set[int] = set()

    def write_method(self, activation: Activation) -> None:
        raise NotImplementedError

    def invoke(self, method: Value) -> None:
        if not self.code.reachable:
            return
        if method.known is None:
            self._invoke_unknown(method)
            return
        record = MethodRecord(self.region, method.known)
        if record.entry and (record.flags & flags.NATIVE or not self.guesses.is_blamed(self.pc)):
            self.run_intrinsic(record)
            return
        callee = self.program.area.method_at(method.known)
        flow = self.program.flow(callee)
        if self.try_boxing(callee):
            return
        if flow is None:
            self.bail()
        elif callee.name == "isCompileConstant" and callee.holder.name == "java/lang/invoke/MethodHandleImpl":
            self.push(INT, const(isinstance(self.pop(REFERENCE), Constant), I32))
        elif self._is_worth_inlining(callee, flow) and not self.code.forked:
            self._inline(callee, flow)
        else:
            self.called.add(unit_of_method(callee.address))
            self._call(method, callee.argument_size // Slot.SIZE, callee.descriptor)

    def run_intrinsic(self, method: MethodRecord) -> None:
        intrinsic = INTRINSICS[method.entry - 1]
        if intrinsic.key.startswith(
            f"{glue.NAME}.call("
        ):  # its callee may take fewer arguments than it is given
            self.bail()
            return
        self.callee = const(method.address)
        intrinsic.emit(self)

    # Choosing.

    def _is_worth_inlining(self, callee: JavaMethod, flow: Flow, weight: float | None = None) -> bool:
        activation = self.state.activation
        size, share = self.program.size_that_ran(callee, flow), (weight or self.state.weight) / self.peak
        is_tiny = 0 < size <= _TINY and flow.is_leaf  # a call would take more code than it does
        if len(activation.callers) >= _DEEPEST or (self.size > self._size_limit and not is_tiny):
            return False
        if is_tiny or callee.traits & (FORCE_INLINE | LAMBDA_FORM):
            return True
        around = [*(caller.activation for caller in activation.callers), activation]
        if depth := sum(each.method is callee for each in around):
            return depth == 1 and size <= _LARGE / 3 and share >= _HOT and self.size < _UNIT_SIZE / 3
        if size <= _TRIVIAL:
            return size > 0
        if size <= _SMALL:
            return share >= _WARM and self.size < 2 * _UNIT_SIZE
        size = max(size, self.program.unit_sizes.get(unit_of_method(callee.address), 0) // 2)
        return share >= _HOT and size <= _LARGE and self.size + size <= _UNIT_SIZE

    def _target_for(self, shape: int) -> int:
        """The method that the instruction has called for a receiver of this class, or 0."""
        named = MethodRecord(self.region, Site.first.read(self.region, self.pc * SITE_SCALE))
        if self.name in ("invoke_virtual", "invoke_interface_object"):
            table = shape
        elif self.name in ("invoke_inherited", "invoke_interface"):
            table = self.program.area.at(shape).interface_tables.get(named.holder_address, 0)
        else:
            return 0
        return table and TableEntry.word.read(self.region, table + named.table_offset)

    def _can_inline(self, target: int, share: float) -> bool:
        if not target or MethodRecord.entry.read(self.region, target):
            return bool(target)
        callee = self.program.area.method_at(target)
        flow = self.program.flow(callee)
        return flow is not None and self._is_worth_inlining(callee, flow, self.state.weight * share)

    def is_worth_splitting(self, shape: int, counts: dict[int, int]) -> bool:
        """Where several classes share the method, a test for the method serves them all."""
        target = self._target_for(shape)
        is_shared = sum(self._target_for(each) == target for each in counts) > 1
        return not is_shared and self._can_inline(target, counts[shape] / (sum(counts.values()) or 1))

    def _invoke_unknown(self, method: Value) -> None:
        met, targets = self.classes_met(), Counter[int]()
        for shape, count in met.counts.items():
            if shape not in self.ruled_out and (target := self._target_for(shape)) not in self.ruled_out:
                targets[target] += count
        if targets and len(self.ruled_out) < 2 and not self.code.forked:
            [(target, count)] = targets.most_common(1)
            share = count / (targets.total() + met.others / 2 + 1)
            if share >= 0.4 and self._can_inline(target, share):
                self.split(method == target, target, share)
                self.invoke(const(target))
                return
        self._call(method, *self._signature())

    def _signature(self) -> tuple[int, str]:
        """For a call to an unknown method: the slots of its arguments, and a descriptor with its result."""
        pool, index = self.state.activation.method.holder.file.pool, self.instruction.operands[0]
        mnemonic = self.instruction.mnemonic
        descriptor = pool.dynamic(index)[2] if mnemonic == "invokedynamic" else pool.member(index)[2]
        slots = argument_slots(descriptor) + (mnemonic not in ("invokestatic", "invokedynamic"))
        return slots + len(self.state.stack) - len(self.before.stack), descriptor

    def peek(self, kind: Kind, size: Value) -> Value:
        """A size that is unknown is that of an unknown method's arguments."""
        return super().peek(kind, const(self._signature()[0] * Slot.SIZE) if size.known is None else size)

    # Making the call.

    def _take_arguments(self, slots: int) -> Slots:
        stack = self.state.stack
        self.state.stack, arguments = stack[: len(stack) - slots], stack[len(stack) - slots :]
        return arguments

    def _stack_used(self) -> int:
        """Below the callee's frame, once the arguments are taken."""
        state = self.state
        return state.activation.offset + (len(state.locals) + len(state.stack)) * Slot.SIZE + Frame.SIZE

    def _inline(self, callee: JavaMethod, flow: Flow) -> None:
        arguments, state = self._take_arguments(callee.argument_size // Slot.SIZE), self.state
        callers = (*state.activation.callers, state.suspended(self.instruction.length))
        activation = Activation(callee, flow, callers, self._stack_used())
        state.activation, state.stack = activation, []
        state.bci = LOCKING if activation.is_synchronized else 0
        state.locals = arguments + [None] * (callee.locals_size // Slot.SIZE - len(arguments))
        self.inlined.add(unit_of_method(callee.address))
        self.write_method(activation)

    def _call(self, method: Value, slots: int, descriptor: str) -> None:
        arguments = self._take_arguments(slots)
        self.require_allocated(arguments)
        if method.known is not None and unit_of_method(method.known) == self.unit:
            code = f'@"{FUNCTION}"'
        else:
            address = Unit.code.load(unit_of_method(method))
            with self.code.unnoticed(), when(address == 0, likely=False):
                SpillState.wanted.store(jit.SPILL_STATE, unit_of_method(method))
                self.bail()
            code = memory.pointer(address).name
        values = [
            Value(I32, "poison") if each is None else as_integer(self.state.resolve(each))
            for each in arguments
        ]
        for index, value in enumerate(values[REGISTER_SLOTS:], REGISTER_SLOTS):
            memory.store(jit.OVERFLOW + index * Slot.SIZE, value)
        room = self.room - (TOLL + self._stack_used())
        result, budget = call_compiled(code, self.thread, room, self.budget.get(), values[:REGISTER_SLOTS])
        spilled = self.new_exit(self.state.copy(), call_length=self.instruction.length)
        self.guard(budget != jit.HAS_SPILLED, point=spilled)
        self.budget.set(budget)
        self.calls += 1
        if (returns := split_method(descriptor)[1]) != "V":
            kind = BY_LETTER[returns[0]]
            self.push(kind, result.to(f"i{BITS[kind.computed]}").bits_as(kind.computed))
            self.declare(self.state.stack[-1], returns)

    def leave(self, kind: Kind | None) -> None:
        state = self.state
        activation, result = state.activation, state.stack[len(state.stack) - (kind.slots if kind else 0) :]
        if not activation.callers:
            self.require_allocated(result)
        if activation.is_synchronized:
            with when(locking.holds_any(self.thread), likely=True):
                self.unlock()
        if activation.callers:
            caller = activation.callers[-1]
            state.activation, state.locals, state.stack = (
                caller.activation,
                caller.locals,
                caller.stack + result,
            )
            self.go_to(caller.bci + caller.call_length)
            return
        value = as_integer(self.pop(kind)).unsigned() if kind else Value(I64, "poison")
        outcome = computed(jit.OUTCOME, f"insertvalue {jit.OUTCOME} poison, {value}, 0")
        outcome = computed(jit.OUTCOME, f"insertvalue {outcome}, {self.budget.get()}, 1")
        self.code.terminate(f"ret {outcome}")
