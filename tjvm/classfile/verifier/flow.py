"""The state that instructions act on while one method is verified."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from tjvm.classfile import flags
from tjvm.classfile.bytecode import LENGTHS, instruction_length
from tjvm.classfile.errors import ClassFileError, ClassFormatError, VerifyError
from tjvm.classfile.model import ClassFile, Code, MethodInfo
from tjvm.classfile.verifier import types
from tjvm.classfile.verifier.questions import Origin, Question, assignment_questions, message

BAD_OPERAND = "Bad type on operand stack"

# Frames are copied and compared slot by slot, so a hostile method could make that quadratic.
_MOST_WORK = 50_000_000


class Subject:
    """The class being verified, and what its methods have found out so far."""

    def __init__(self, file: ClassFile, lineage: Sequence[str]) -> None:
        self.file = file
        self.type = types.of_class(lineage[0])
        self.superclasses = frozenset(map(types.of_class, lineage[1:]))
        self.questions: dict[Question, Origin] = {}
        self.assignable: set[tuple[str, str]] = set()
        self.operands: dict[int, Any] = {}  # decoded pool operands, by index and opcode
        self.work = 0

    def type_at(self, index: int) -> str:
        """A hidden class is named by its own pool entry alone: elsewhere, its name means another class."""
        return (
            self.type if index == self.file.this_index else types.of_class(self.file.pool.class_name(index))
        )


class Flow(ABC):
    """Subclasses decide what happens where control moves: check against a stack map, or merge."""

    # Whether the rules are those of type inference, which differ in a few corners.
    infers = False

    def __init__(self, subject: Subject, number: int, method: MethodInfo, code: Code) -> None:
        self.subject = subject
        self.number = number
        self.method = method
        self.code = code
        self.bytecode = code.bytecode
        self.bci = 0
        arguments, self.result = types.method_slots(method.descriptor)
        self.this_uninitialized = method.name == "<init>" and subject.type != types.OBJECT
        this = types.UNINITIALIZED_THIS if self.this_uninitialized else subject.type
        self.arguments = arguments if method.access & flags.STATIC else [this, *arguments]
        self.locals = self.arguments + [types.TOP] * (code.max_locals - len(self.arguments))
        self.stack: list[str] = []
        self.locals_changed = True
        self.spend(code.max_locals)
        self.offsets = self._find_instructions()
        self.starts = frozenset(self.offsets)

    @abstractmethod
    def branch(self, target: int) -> None:
        """Control may go from the current instruction to `target`."""

    def call_subroutine(self, target: int) -> None:
        raise self.error("Bad instruction")

    def return_from_subroutine(self, slot: int) -> None:
        raise self.error("Bad instruction")

    def error(
        self, headline: str, found: str = "", expected: str = "", kind: type[ClassFileError] = VerifyError
    ) -> ClassFileError:
        return kind(message(self.subject.file, (headline, self.number, self.bci, found, expected)))

    def spend(self, work: int) -> None:
        self.subject.work += work
        if self.subject.work > _MOST_WORK:
            raise self.error(f"Class is too complex to verify: the limit is {_MOST_WORK:,} frame slots")

    def ask(self, question: Question, headline: str, found: str, expected: str) -> None:
        self.subject.questions.setdefault(question, (headline, self.number, self.bci, found, expected))

    def require(self, found: str, expected: str, headline: str = BAD_OPERAND) -> None:
        """`found` must be assignable to `expected`."""
        if found == expected or expected == types.TOP or (found, expected) in self.subject.assignable:
            return
        questions = assignment_questions(found, expected) if expected[0] in "L[" else None
        if questions is None:
            raise self.error(headline, found, expected)
        for question in questions:
            self.ask(question, headline, found, expected)
        self.subject.assignable.add((found, expected))

    def pop(self, expected: str) -> str:
        found = self.stack.pop()
        if found != expected:
            self.require(found, expected)
        return found

    def pop_all(self, expected: Sequence[str]) -> None:
        pop = self.stack.pop
        for wanted in reversed(expected):
            found = pop()
            if found != wanted:
                self.require(found, wanted)

    def pop_reference(self, kinds: str = types.REFERENCES) -> str:
        found = self.stack.pop()
        if found[0] not in kinds:
            raise self.error(BAD_OPERAND, found, "A")
        return found

    def use_local(self, slot: int) -> None:  # noqa: B027
        """Only inference cares, for subroutines."""

    def replace(self, old: str, new: str) -> None:
        """Give every copy of an uninitialised object another type."""
        self.spend(len(self.stack) + len(self.locals) // 16)
        self.stack[:] = [new if each == old else each for each in self.stack]
        if old in self.locals:
            for slot, each in enumerate(self.locals):
                if each == old:
                    self.locals[slot] = new
                    self.use_local(slot)
            self.locals_changed = True

    def checked_handlers(self) -> list[tuple[int, int, int, str]]:
        """(start, end, target, the type caught)."""
        handlers = []
        for start, end, target, index in self.code.handlers:
            if not self.starts.issuperset((start, target)) or not self.is_boundary(end):
                raise self.error("Illegal exception table range or handler", kind=ClassFormatError)
            caught = self.subject.type_at(index) if index else types.THROWABLE
            self.require(
                caught,
                types.THROWABLE,
                f"Catch type is not a subclass of Throwable in exception handler {target}",
            )
            handlers.append((start, end, target, caught))
        return handlers

    def is_boundary(self, bci: int) -> bool:
        return bci in self.starts or bci == len(self.bytecode)

    def _find_instructions(self) -> list[int]:
        bytecode, size, offsets, bci = self.bytecode, len(self.bytecode), [], 0
        while bci < size:
            offsets.append(bci)
            length = LENGTHS[bytecode[bci]] or instruction_length(bytecode, bci)
            bci += length or size + 1
        if bci != size:
            self.bci = offsets[-1]
            raise self.error("Bad instruction")
        return offsets
