"""The text of a unit's function. Unlike the kernel's, it drops dead code and can be taken back."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from tjvm.codegen.builder import Function, Module
from tjvm.codegen.records import Field
from tjvm.codegen.values import Value

if TYPE_CHECKING:
    from tjvm.engine.jit.knowledge import Knowledge

_TARGETS = re.compile(r"label %(\w+)")
_EFFECTS = ("store", "call", "fence", "cmpxchg", "atomicrmw")
_PURE = re.compile(r'@"(llvm\.(?!mem)|(sin|cos|tan|log|log10|exp|pow|.*\.search_supertypes)")')


class Mark(NamedTuple):
    length: int
    label: str
    reachable: bool
    flags: tuple[bool, bool, bool]


class Emitter(Function):
    knowledge: Knowledge

    def __init__(self, module: Module) -> None:
        super().__init__(module)
        self.label = "entry"
        self.definitions: dict[str, str] = {}
        self.targets: dict[str, int] = {}  # each label that is jumped to, and the line that first does
        # Since the instruction began: whether it has paths of its own, so that what is learnt on one may
        # not hold after it; whether it has had an effect; and whether that may have changed any field.
        self.forked = self.affected = self.clobbered = False

    def recall(self, field: Field, record: Value) -> Value | None:
        return self.knowledge.recall(field, record)

    def start_block(self, label: str) -> None:
        if self.reachable or label in self.targets:
            super().start_block(label)
            self.label = label

    def resume(self, label: str) -> None:
        """Go on from the one jump to this label."""
        if self.lines[-1] == f"br label %{label}":
            self.lines.pop()
            self.reachable = True
        else:
            self.start_block(label)

    def emit(self, instruction: str) -> None:
        if self.reachable:
            self._note(instruction)
            self.lines.append(instruction)

    def assign(self, instruction: str) -> str:
        name = self.fresh("%v")
        if self.reachable:
            self._note(instruction)
            self.definitions[name] = instruction
            self.lines.append(f"{name} = {instruction}")
        return name

    def _note(self, instruction: str) -> None:
        if (
            instruction.startswith(_EFFECTS)
            and "ptr %cell" not in instruction
            and not _PURE.search(instruction)
        ):
            self.affected = self.clobbered = True

    def terminate(self, instruction: str) -> None:
        if self.reachable:
            labels = _TARGETS.findall(instruction)
            for label in labels:
                self.targets.setdefault(label, len(self.lines))
            self.forked |= len(labels) > 1
            super().terminate(instruction)

    @property
    def names_made(self) -> int:
        return self._names

    def mark(self) -> Mark:
        return Mark(len(self.lines), self.label, self.reachable, (self.forked, self.affected, self.clobbered))

    def rewind(self, mark: Mark) -> None:
        length, self.label, self.reachable, (self.forked, self.affected, self.clobbered) = mark
        del self.lines[length:]
        while self.targets and next(reversed(self.targets.values())) >= length:
            self.targets.popitem()

    @contextmanager
    def unnoticed(self) -> Iterator[None]:
        """For code whose paths meet again, and which could run twice without the program seeing it."""
        flags = self.forked, self.affected, self.clobbered
        yield
        self.forked, self.affected, self.clobbered = flags


class UnitModule(Module):
    def new_function(self) -> Emitter:
        return Emitter(self)

    def alias_tag(self, name: str) -> str:
        """An access to "heap" may overlap any to "heap/...", but those never overlap each other."""
        if not name.startswith("heap/"):
            return super().alias_tag(name)
        root = self.metadata('!{!"region"}')
        heap = self.metadata(f'!{{!"heap", {root}}}')
        kind = self.metadata(f'!{{!"{name}", {heap}}}')
        return self.metadata(f"!{{{kind}, {kind}, i64 0}}")

    def __str__(self) -> str:
        for name, text in self.declarations.items():
            if name.endswith("._refill"):
                self.declarations[name] = f"{text} cold memory(inaccessiblemem: readwrite)"
            elif _PURE.search(text) and not name.startswith("llvm."):
                # LLVM's own idea of these functions could round differently from the interpreter's.
                self.declarations[name] = f"{text} nobuiltin willreturn memory(none)"
        return super().__str__()
