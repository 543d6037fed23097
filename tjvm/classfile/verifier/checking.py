"""Verification by type checking (JVMS 4.10.1): one pass, held to the method's stack maps."""

from tjvm.classfile.attributes import index_table
from tjvm.classfile.effects import ENDS_FLOW
from tjvm.classfile.errors import ClassFormatError
from tjvm.classfile.verifier import types
from tjvm.classfile.verifier.flow import Flow
from tjvm.classfile.verifier.rules import RULES
from tjvm.classfile.verifier.stack_maps import Frame, read_frames

_INVOKESPECIAL = 0xB7


class Checker(Flow):
    def run(self) -> None:
        self.handlers = self.checked_handlers()
        self.frames: dict[int, Frame] = {}
        for name, body in self.code.attribute_list():
            if name == "StackMapTable" and body:
                self.frames = read_frames(self, body)
            elif name == "LocalVariableTable":
                self._check_variable_ranges(index_table(body, 0, 5))
        try:
            self._check_instructions()
        except IndexError:
            raise self.error("Operand stack underflow") from None

    def _check_variable_ranges(self, values: tuple[int, ...]) -> None:
        for start, length in zip(values[::5], values[1::5], strict=True):
            if start not in self.starts or not self.is_boundary(start + length):
                raise self.error("Illegal local variable table range", kind=ClassFormatError)

    def _check_instructions(self) -> None:
        bytecode, frames, stack, max_stack = self.bytecode, self.frames, self.stack, self.code.max_stack
        guarded_from = {handler[0] for handler in self.handlers}
        opcode = 0
        for bci in self.offsets:
            self.bci = bci
            if bci in frames:
                self._enter(frames[bci], falls_in=opcode not in ENDS_FLOW)
            elif opcode in ENDS_FLOW:
                raise self.error("Expecting a stack map frame")
            opcode = bytecode[bci]
            if guarded_from and (self.locals_changed or bci in guarded_from):
                self._check_handlers(self.this_uninitialized)
            was_uninitialized = self.this_uninitialized
            RULES[opcode](self, bci)
            if len(stack) > max_stack:
                raise self.error("Operand stack overflow")
            # A constructor that throws may or may not have initialised its object.
            if opcode == _INVOKESPECIAL and guarded_from and self.locals_changed:
                self._check_handlers(was_uninitialized)
                self.locals_changed = True
        if opcode not in ENDS_FLOW:
            raise self.error("Control flow falls through code end")

    def _enter(self, frame: Frame, falls_in: bool) -> None:
        if falls_in:
            self._match(
                frame, self.stack, self.this_uninitialized, "Instruction type does not match stack map"
            )
        self.locals = frame.locals + [types.TOP] * (self.code.max_locals - len(frame.locals))
        self.stack[:] = frame.stack
        self.this_uninitialized = frame.this_uninitialized
        self.locals_changed = True

    def _check_handlers(self, this_uninitialized: bool) -> None:
        self.locals_changed = False
        self.spend(len(self.handlers))
        for start, end, target, caught in self.handlers:
            if start <= self.bci < end:
                if target not in self.frames:
                    raise self.error(f"Expecting a stackmap frame at branch target {target}")
                headline = f"Stack map does not match the one at exception handler {target}"
                self._match(self.frames[target], [caught], this_uninitialized, headline)

    def branch(self, target: int) -> None:
        if target not in self.frames:
            raise self.error(f"Expecting a stackmap frame at branch target {target}")
        headline = f"Inconsistent stackmap frames at branch target {target}"
        self._match(self.frames[target], self.stack, self.this_uninitialized, headline)

    def _match(self, frame: Frame, stack: list[str], this_uninitialized: bool, headline: str) -> None:
        if len(stack) != len(frame.stack) or this_uninitialized > frame.this_uninitialized:
            raise self.error(headline)
        found, expected = self.locals[: len(frame.locals)] + stack, frame.locals + frame.stack
        self.spend(len(found))
        if found != expected:
            for one, wanted in zip(found, expected, strict=True):
                if one != wanted:
                    self.require(one, wanted, headline)
