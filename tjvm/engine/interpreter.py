"""The machine that interprets: each opcode is a function that ends by jumping to the next one's."""

from collections.abc import Callable, Mapping

from tjvm.classes.records import ClassState, MethodRecord
from tjvm.codegen import memory
from tjvm.codegen.builder import current
from tjvm.codegen.flow import Label, Variable, each, give, loop, switch, unreachable, when
from tjvm.codegen.records import Field
from tjvm.codegen.values import I8, I32, I64, Operand, Value, computed, const, external, select
from tjvm.engine import locking, records
from tjvm.engine.machine import Machine
from tjvm.engine.records import Context, Frame, OwnSlots
from tjvm.heap.kinds import REFERENCE, Kind
from tjvm.heap.layout import Slot
from tjvm.heap.region import CLASS_STATE, SITE_SCALE

# Nothing is saved across a handler, so all of the machine's state travels in registers.
CONVENTION = "preserve_nonecc"
PARAMETERS = (I64,) * 9


class Interpreter(Machine):
    def __init__(self, name: str, length: int | None = None) -> None:
        """`name` is the interpreter's. `length` is the instruction's, or None in an intrinsic."""
        self.name = name
        registers = [Value(I64, f"%a{index}") for index in range(len(PARAMETERS))]
        (
            self.thread,
            self.pc,
            self.sp,
            self.lp,
            self.fp,
            self.budget,
            self.callee,
            passed_length,
            passed_sp,
        ) = registers
        self.length = passed_length if length is None else const(length)
        self.entry_sp = self.sp
        self.restart_sp = passed_sp if length is None else self.sp  # the call may have pushed or popped
        self._budget = Variable(self.budget)

    @property
    def method(self) -> Value:
        return Frame.method.load(self.fp)

    def here(self) -> Value:
        return self.pc.to(I32)

    def operand(self, at: int, type_: str, signed: bool = False) -> Value:
        return _big_endian(self.pc + at, type_, signed)

    def site(self, field: Field) -> Value:
        return memory.load(I32, field.at(self.pc * SITE_SCALE), "sites").unsigned()

    # A long or double is split over the primitive lanes of its two slots.

    def _read(self, kind: Kind, address: Value) -> Value:
        if kind is REFERENCE:
            return memory.load(I32, Slot.reference.at(address), "stack")
        if kind.slots == 1:
            return memory.load(I32, address, "stack").bits_as(kind.computed)
        low, high = (memory.load(I64, address + offset, "stack") for offset in (0, Slot.SIZE))
        return (high << 32 | low).bits_as(kind.computed)

    def _write(self, kind: Kind, address: Value, value: Value) -> None:
        if kind.slots == 1:
            lane = value.bits_as(I32).unsigned()
            memory.store(address, lane << 32 if kind is REFERENCE else lane, "stack")
        else:
            self._store_slot(address, value.bits_as(I64) & 0xFFFFFFFF)
            self._store_slot(address + Slot.SIZE, value.bits_as(I64).unsigned_shift(32))

    # An atomic order stops LLVM from merging neighbours into one wide access, which would stall forwarding.

    def _store_slot(self, address: Value, slot: Value) -> None:
        memory.store(address, slot, "stack", "unordered")

    def _load_slot(self, address: Value) -> Value:
        return memory.load(I64, address, "stack", "unordered")

    def _local_address(self, index: Value) -> Value:
        return self.lp + index.unsigned() * Slot.SIZE

    def push(self, kind: Kind, value: Value) -> None:
        self._write(kind, self.sp, value)
        self.sp += kind.slots * Slot.SIZE

    def pop(self, kind: Kind) -> Value:
        self.sp -= kind.slots * Slot.SIZE
        return self._read(kind, self.sp)

    def push_slot(self, slot: Value) -> None:
        self._store_slot(self.sp, slot)
        self.sp += Slot.SIZE

    def pop_slot(self) -> Value:
        self.sp -= Slot.SIZE
        return self._load_slot(self.sp)

    def peek(self, kind: Kind, size: Value) -> Value:
        return self._read(kind, self.sp - size)

    def drop(self, size: Value) -> None:
        self.sp -= size

    def spill_operands(self, size: Value) -> Value:
        return self.sp - size

    def local(self, kind: Kind, index: Value) -> Value:
        return self._read(kind, self._local_address(index))

    def set_local(self, kind: Kind, index: Value, value: Value) -> None:
        self._write(kind, self._local_address(index), value)

    def push_local(self, index: Value, slots: int) -> None:
        for slot in range(slots):
            self.push_slot(self._load_slot(self._local_address(index) + slot * Slot.SIZE))

    def pop_local(self, index: Value, slots: int) -> None:
        for slot in reversed(range(slots)):
            self._store_slot(self._local_address(index) + slot * Slot.SIZE, self.pop_slot())

    def tail_call(self, handler: str, pc: Value, *call: Value) -> None:
        """`handler` is an LLVM operand. `call` is the callee, length and restart_sp of an intrinsic."""
        state = [memory.BASE, self.thread, pc, self.sp, self.lp, self.fp, self._budget.get()]
        arguments = ", ".join(map(str, [*state, *(call or [Value(I64, "poison")] * 3)]))
        give(computed(I32, f"musttail call {CONVENTION} i32 {handler}({arguments})"))

    def _look_up(self, table: str, index: Value) -> str:
        entry = current().assign(f'getelementptr ptr, ptr @"{self.name}.{table}", {index}')
        return current().assign(f"load ptr, ptr {entry}")

    def dispatch(self, pc: Value) -> None:
        number = memory.load(I8, pc, "code", memory.ACQUIRE)
        self.tail_call(self._look_up("opcodes", number.unsigned()), pc)

    def next(self, length: int | None = None) -> None:
        if current().reachable:
            self.dispatch(self.pc + (self.length if length is None else length))

    def poll(self) -> None:
        self.spend(1)
        with self.unless(self._budget.get() >= 0):
            self.trap(records.SLICE)

    def spend(self, amount: int) -> None:
        self._budget.add(-amount)

    def end_slice(self) -> None:
        self._budget.set(0)

    def jump(self, offset: Value) -> None:
        self.poll()
        self.dispatch(self.pc + offset.to(I64))

    def switch(self, key: Value, dense: bool) -> None:
        code = MethodRecord.code.load(self.method)
        table = code + (self.pc - code + 4 & -4)

        def word(index: Operand) -> Value:
            return _big_endian(table + const(index).to(I64) * 4, I32)

        if dense:
            low, high = word(1), word(2)
            self.jump(word(select((key >= low) & (key <= high), key - low + 3, 0)))
            return
        first, stop = Variable(0, I32), Variable(word(1))
        with loop() as searching:
            searching.require(first.get() < stop.get())
            middle = first.get() + stop.get() >> 1
            match = word(middle * 2 + 2)
            with when(match == key):
                self.jump(word(middle * 2 + 3))
            first.set(select(match < key, middle + 1, first.get()))
            stop.set(select(match < key, stop.get(), middle))
        self.jump(word(0))

    def cases(self, key: Value, emitters: Mapping[int, Callable[[], None]]) -> None:
        labels, impossible, sp = {case: Label() for case in emitters}, Label(), self.sp
        switch(key, labels, impossible)
        impossible.place()
        unreachable()
        for case, emit in emitters.items():
            labels[case].place()
            self.sp = sp
            emit()
            self.next()

    def invoke(self, method: Value) -> None:
        entry = MethodRecord.entry.load(method)
        with when(entry != 0):
            self.tail_call(
                self._look_up("entries", entry.to(I64)), self.pc, method, self.length, self.restart_sp
            )
        self.enter(method, self.length)

    def decline(self) -> None:
        self._out_of_line(self.entry_sp, self.callee, self.length)

    def detour(self, helper: int, *arguments: tuple[Kind, Value]) -> None:
        # Arguments go above whatever the instruction or its intrinsic has on the stack.
        sp, self.sp = self.sp, self.restart_sp
        for kind, value in arguments:
            self.push(kind, value)
        self._out_of_line(self.sp, ClassState.helpers.load(CLASS_STATE + 4 * helper), const(0))
        self.sp = sp

    def _out_of_line(self, sp: Value, method: Value, advance: Value) -> None:
        saved, self.sp = self.sp, sp
        self.tail_call(f'@"{self.name}.enter"', self.pc, method, advance, self.restart_sp)
        self.sp = saved

    def enter(self, method: Value, advance: Value) -> None:
        """Push a frame whose first locals are the arguments on the stack."""
        self.poll()
        lp, fp = self.sp - MethodRecord.argument_size.load(method), self.fp - Frame.SIZE
        with self.unless(lp + MethodRecord.frame_size.load(method) <= fp):
            self.trap(records.OVERFLOW)
        sp = lp + MethodRecord.locals_size.load(method)
        with each(self.sp, sp, Slot.SIZE) as unused:  # so that the collector sees no stale reference
            memory.store(unused, const(0), "stack", memory.OPAQUE)
        Frame.pc.store(self.fp, self.pc)
        Frame.method.store(fp, method)
        Frame.locals.store(fp, fp - lp)
        Frame.advance.store(fp, advance)
        Frame.locked.store(fp, 0)
        caller = self.sp, self.lp, self.fp
        self.sp, self.lp, self.fp = sp, lp, fp
        self.begin(method)
        self.sp, self.lp, self.fp = caller

    def begin(self, method: Value) -> None:
        """Run the method whose frame has just been pushed."""
        self.dispatch(MethodRecord.start.load(method))

    def pop_frame(self) -> Value:
        """Gives the caller's PC, and leaves the stack as it was before the arguments were pushed."""
        with when(Frame.locked.load(self.fp) != 0, likely=False), when(locking.holds_any(self.thread)):
            self.unlock()
        self.sp, self.fp = self.lp, self.fp + Frame.SIZE
        self.lp = self.fp - Frame.locals.load(self.fp)
        return Frame.pc.load(self.fp)

    def leave(self, kind: Kind | None) -> None:
        result = [self.pop_slot() for _ in range(kind.slots if kind else 0)]
        advance = Frame.advance.load(self.fp).to(I64)
        pc = self.pop_frame()
        for slot in reversed(result):
            self.push_slot(slot)
        self.dispatch(pc + advance)

    def throw(self, exception: Value) -> None:
        OwnSlots.exception.store(Context.stack.load(self.thread), exception)
        self.tail_call(f'@"{self.name}.unwind"', self.pc)

    def catch(self, handler: Value) -> None:
        self.dispatch(handler)

    def save(self) -> None:
        """Write the registers to the thread's record."""
        Frame.pc.store(self.fp, self.pc)
        Context.sp.store(self.thread, self.restart_sp)
        Context.fp.store(self.thread, self.fp)
        Context.budget.store(self.thread, self._budget.get())

    def trap(self, reason: int, argument: Operand = 0) -> None:
        self.save()
        Context.trap_argument.store(self.thread, const(argument))
        give(const(reason, I32))

    def frames(self) -> Value:
        Frame.pc.store(self.fp, self.pc)
        return self.fp


def _big_endian(address: Value, type_: str, signed: bool = True) -> Value:
    number = memory.load(type_, address, "code")
    if type_ != I8:
        number = external(f"llvm.bswap.{type_}", type_, number)
    return number.to(I32) if signed else number.unsigned(I32)
