"""Staged references that carry what the compiler knows of their objects."""

from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING, Any, cast

from tjvm.classes.members import JavaField
from tjvm.codegen.builder import current
from tjvm.codegen.values import I1, I32, I64, Operand, Value, const
from tjvm.engine.jit.program import Path

if TYPE_CHECKING:
    from tjvm.engine.jit.emitter import Emitter
    from tjvm.engine.jit.knowledge import Knowledge

Facts = dict[tuple[Hashable, Hashable], Any]  # by sort of fact and Ref.key


def _knowledge() -> Knowledge:
    return cast("Emitter", current()).knowledge


class Ref(Value):
    __slots__ = ("key",)
    key: Hashable  # references with equal keys are the same

    def __init__(self, name: str, known: int | None = None) -> None:
        super().__init__(I32, name, known)
        self.key = name

    def scaled(self, bits: int) -> Value:
        return Address(self)

    def __eq__(self, other: Operand) -> Value:  # type: ignore[override]
        return _knowledge().compare(self, as_ref(const(other, I32)), equal=True)

    def __ne__(self, other: Operand) -> Value:  # type: ignore[override]
        return _knowledge().compare(self, as_ref(const(other, I32)), equal=False)


NULL = Ref("0", 0)


def as_ref(value: Value) -> Ref:
    return value if isinstance(value, Ref) else NULL if value.known == 0 else Ref(value.name)


class Constant(Ref):
    """An object that is the same every time. Code loads it only where it is really needed."""

    __slots__ = ("path", "shape", "stable_depth")

    def __init__(self, path: Path, shape: int, stable_depth: int = 0) -> None:
        self.type, self.known, self.key = I32, None, path
        self.path, self.shape = path, shape
        self.stable_depth = stable_depth  # how many dimensions of elements change only from zero

    @property
    def name(self) -> str:  # type: ignore[override]
        return _knowledge().load_constant(self.path).name


class Escapes(Exception):
    def __init__(self, virtual: Virtual) -> None:
        self.virtual = virtual


class Virtual(Ref):
    """An object that has not been allocated: its fields are just values. Using its name undoes that."""

    __slots__ = ("fields", "shape", "site")

    def __init__(self, shape: int, fields: Mapping[int, JavaField], site: Hashable) -> None:
        self.type, self.known, self.key = I32, None, object()
        self.shape, self.fields, self.site = shape, fields, site

    __hash__ = object.__hash__

    @property
    def name(self) -> str:  # type: ignore[override]
        if current().reachable:
            raise Escapes(self)
        return "poison"


class Box(Virtual):
    """What valueOf gave. If the number is in the cache, it stands for the object there."""

    __slots__ = ("cache", "field", "lowest")

    def __init__(self, shape: int, field: JavaField, site: Hashable, cache: Constant, lowest: int) -> None:
        super().__init__(shape, {field.offset: field}, site)
        self.field, self.cache, self.lowest = field, cache, lowest


class Address(Value):
    __slots__ = ("reference",)

    def __init__(self, reference: Ref) -> None:
        self.type, self.known, self.reference = I64, reference.known, reference

    def unscaled(self, bits: int) -> Value:
        return self.reference

    @property
    def name(self) -> str:  # type: ignore[override]
        return _knowledge().load_address(self.reference).name


class Test(Value):
    """A condition that teaches something to the code on either side of it."""

    __slots__ = ("lessons",)

    def __init__(self, name: str, if_true: Facts, if_false: Facts) -> None:
        super().__init__(I1, name)
        self.lessons = if_false, if_true


def lessons_of(condition: Value, outcome: bool) -> Facts:
    return condition.lessons[outcome] if isinstance(condition, Test) else {}


def is_same(first: Value | None, second: Value | None) -> bool:
    if first is second:
        return True
    if isinstance(first, Ref) or isinstance(second, Ref):
        return isinstance(first, Ref) and isinstance(second, Ref) and first.key == second.key
    return first is not None and second is not None and (first.name, first.type) == (second.name, second.type)
