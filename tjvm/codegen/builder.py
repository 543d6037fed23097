"""The text of the LLVM module and function being written.

Staged code never passes a builder around: it writes to whichever function is open.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tjvm.codegen.records import Field
    from tjvm.codegen.values import Value

_open: list[Function] = []


def current() -> Function:
    return _open[-1]


class Module:
    def __init__(self) -> None:
        self.definitions: dict[str, str] = {}
        self.declarations: dict[str, str] = {}
        self._metadata: dict[str, int] = {}

    def metadata(self, node: str) -> str:
        return f"!{self._metadata.setdefault(node, len(self._metadata))}"

    def alias_tag(self, name: str) -> str:
        """Accesses with different tags never touch the same memory, so LLVM may reorder them."""
        root = self.metadata('!{!"region"}')
        kind = self.metadata(f'!{{!"{name}", {root}}}')
        return self.metadata(f"!{{{kind}, {kind}, i64 0}}")

    def new_function(self) -> Function:
        return Function(self)

    @contextmanager
    def function(
        self, name: str, returns: str, parameters: Sequence[str], prefix: str = "", attributes: str = ""
    ) -> Iterator[Function]:
        """Open a function. Its first parameter, before the given ones, is where the region is mapped."""
        function = self.new_function()
        _open.append(function)
        try:
            yield function
        finally:
            _open.pop()
        signature = ", ".join(["ptr %base", *(f"{type_} %a{i}" for i, type_ in enumerate(parameters))])
        head = f'define {prefix} {returns} @"{name}"({signature}) nounwind {attributes}'
        self.definitions[name] = f"{head} {{\n{function.body()}\n}}"

    def __str__(self) -> str:
        external = [text for name, text in self.declarations.items() if name not in self.definitions]
        metadata = [f"!{number} = {node}" for node, number in self._metadata.items()]
        return "\n".join([*external, *self.definitions.values(), *metadata])


class Function:
    def __init__(self, module: Module) -> None:
        self.module = module
        self.allocas: list[str] = []
        self.lines: list[str] = []
        self.reachable = True
        self._names = 0

    def fresh(self, prefix: str) -> str:
        self._names += 1
        return f"{prefix}{self._names}"

    def recall(self, field: Field, record: Value) -> Value | None:
        """The value of a constant field, if the writer of this function knows it without a load."""
        return None

    def start_block(self, label: str) -> None:
        """Begin a block; the open one, if any, falls into it."""
        if self.reachable:
            self.lines.append(f"br label %{label}")
        self.lines.append(f"{label}:")
        self.reachable = True

    def emit(self, instruction: str) -> None:
        if not self.reachable:
            self.start_block(self.fresh("dead"))
        self.lines.append(instruction)

    def assign(self, instruction: str) -> str:
        name = self.fresh("%v")
        self.emit(f"{name} = {instruction}")
        return name

    def terminate(self, instruction: str) -> None:
        if self.reachable:
            self.lines.append(instruction)
        self.reachable = False

    def body(self) -> str:
        self.terminate("unreachable")
        return "\n".join(["entry:", *self.allocas, *self.lines])
