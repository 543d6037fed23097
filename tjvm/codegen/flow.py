"""Staged control flow: each `with` body runs once in Python and writes the code of that path."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from tjvm.codegen.builder import current
from tjvm.codegen.values import I64, Operand, Value, computed, const


class Variable:
    """A local that may be assigned on several paths. LLVM keeps it in a register."""

    def __init__(self, initial: Operand | None, type_: str = I64) -> None:
        function = current()
        self.type = initial.type if isinstance(initial, Value) else type_
        self._cell = function.fresh("%cell")
        function.allocas.append(f"{self._cell} = alloca {self.type}")
        if initial is not None:
            self.set(initial)

    def get(self) -> Value:
        return computed(self.type, f"load {self.type}, ptr {self._cell}")

    def set(self, value: Operand) -> None:
        value = const(value, self.type)
        if value.type != self.type:
            raise TypeError(f"{value.type} stored in a variable of {self.type}")
        current().emit(f"store {value}, ptr {self._cell}")

    def add(self, amount: Operand) -> None:
        self.set(self.get() + amount)


class Label:
    def __init__(self) -> None:
        self.name = current().fresh("block")

    def place(self) -> Label:
        current().start_block(self.name)
        return self

    def jump(self) -> None:
        current().terminate(f"br label %{self.name}")

    def jump_if(self, condition: Value, likely: bool | None = None) -> None:
        rest = Label()
        fork(condition, self, rest, likely)
        rest.place()


def fork(condition: Value, if_true: Label, if_false: Label, likely: bool | None = None) -> None:
    if condition.known is not None:
        (if_true if condition.known else if_false).jump()
        return
    function = current()
    hint = ""
    if likely is not None:
        weights = "i32 2000, i32 1" if likely else "i32 1, i32 2000"
        hint = ", !prof " + function.module.metadata(f'!{{!"branch_weights", {weights}}}')
    function.terminate(f"br {condition}, label %{if_true.name}, label %{if_false.name}{hint}")


def switch(key: Value, cases: Mapping[int, Label], default: Label) -> None:
    arms = " ".join(f"{const(case, key.type)}, label %{label.name}" for case, label in cases.items())
    current().terminate(f"switch {key}, label %{default.name} [{arms}]")


def give(value: Value | None = None) -> None:
    """Return from the function being written."""
    current().terminate("ret void" if value is None else f"ret {value}")


def unreachable() -> None:
    current().terminate("unreachable")


@contextmanager
def when(condition: Value, likely: bool | None = None) -> Iterator[Label]:
    """Jumping to the yielded label skips the rest of the body."""
    body, after = Label(), Label()
    fork(condition, body, after, likely)
    body.place()
    yield after
    after.place()


@contextmanager
def block() -> Iterator[Label]:
    """Yields the label of its own end; a `when` that jumps there makes the rest an else."""
    end = Label()
    yield end
    end.place()


class Loop:
    def __init__(self) -> None:
        self.again, self.done = Label(), Label()

    def require(self, condition: Value) -> None:
        """Leave the loop unless the condition holds."""
        self.done.jump_if(~condition)


@contextmanager
def loop() -> Iterator[Loop]:
    labels = Loop()
    labels.again.place()
    yield labels
    labels.again.jump()
    labels.done.place()


@contextmanager
def each(start: Operand, stop: Operand, step: int = 1) -> Iterator[Value]:
    """Count as `range` does."""
    cursor = Variable(start, stop.type if isinstance(stop, Value) else I64)
    with loop() as counting:
        index = cursor.get()
        counting.require(index < stop if step > 0 else index > stop)
        yield index
        cursor.set(index + step)
