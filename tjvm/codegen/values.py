"""Staged values: Python's operators on them write LLVM instructions."""

import operator
import struct
from collections.abc import Callable

from tjvm.codegen.builder import current

I1, I8, I16, I32, I64, F32, F64, VOID = "i1", "i8", "i16", "i32", "i64", "float", "double", "void"
BITS = {I1: 1, I8: 8, I16: 16, I32: 32, I64: 64, F32: 32, F64: 64}

type Operand = Value | int | float

_FOLDS: dict[str, Callable[[int, int], int]] = {
    "add": operator.add, "sub": operator.sub, "mul": operator.mul, "and": operator.and_,
    "or": operator.or_, "xor": operator.xor, "shl": operator.lshift, "ashr": operator.rshift,
    "eq": operator.eq, "ne": operator.ne, "slt": operator.lt, "sle": operator.le,
    "sgt": operator.gt, "sge": operator.ge, "ult": lambda a, b: a % 2**64 < b % 2**64,
}  # fmt: skip


def const(value: Operand, type_: str = I64) -> Value:
    if isinstance(value, Value):
        return value
    if type_ in (F32, F64):
        return Value(type_, "0x" + struct.pack(">d", value).hex())
    half = 1 << BITS[type_] - 1
    known = int(value) & 1 if type_ == I1 else (int(value) + half) % (2 * half) - half
    return Value(type_, str(known), known)


def computed(type_: str, instruction: str) -> Value:
    return Value(type_, current().assign(instruction))


class Value:
    """A value of the function being written. Integers are signed and wrap, as Java's do."""

    __slots__ = ("known", "name", "type")

    def __init__(self, type_: str, name: str, known: int | None = None) -> None:
        self.type = type_
        self.name = name
        self.known = known  # set for integer constants, which fold while staging

    def __str__(self) -> str:
        return f"{self.type} {self.name}"

    def __bool__(self) -> bool:
        raise TypeError("a staged value has no truth value in Python: use `when`")

    @property
    def is_float(self) -> bool:
        return self.type in (F32, F64)

    def _apply(self, result: str, other: Operand, on_integers: str, on_floats: str = "") -> Value:
        right = const(other, self.type)
        if right.type != self.type:
            raise TypeError(f"{on_integers} of {self.type} and {right.type}")
        fold = _FOLDS.get(on_integers.removeprefix("icmp "))
        if fold and self.known is not None and right.known is not None:
            return const(fold(self.known, right.known), result)
        return computed(result, f"{on_floats if self.is_float else on_integers} {self}, {right.name}")

    def __add__(self, other: Operand) -> Value:
        return self._apply(self.type, other, "add", "fadd")

    def __sub__(self, other: Operand) -> Value:
        return self._apply(self.type, other, "sub", "fsub")

    def __rsub__(self, other: Operand) -> Value:
        return const(other, self.type) - self

    def __mul__(self, other: Operand) -> Value:
        return self._apply(self.type, other, "mul", "fmul")

    def __truediv__(self, other: Operand) -> Value:
        """Integers round towards zero. The caller rules out division by zero and overflow."""
        return self._apply(self.type, other, "sdiv", "fdiv")

    def __mod__(self, other: Operand) -> Value:
        return self._apply(self.type, other, "srem", "frem")

    def __and__(self, other: Operand) -> Value:
        return self._apply(self.type, other, "and")

    def __or__(self, other: Operand) -> Value:
        return self._apply(self.type, other, "or")

    def __xor__(self, other: Operand) -> Value:
        return self._apply(self.type, other, "xor")

    def __lshift__(self, other: Operand) -> Value:
        return self._apply(self.type, other, "shl")

    def __rshift__(self, other: Operand) -> Value:
        return self._apply(self.type, other, "ashr")

    def unsigned_shift(self, other: Operand) -> Value:
        return self._apply(self.type, other, "lshr")

    def __neg__(self) -> Value:
        return computed(self.type, f"fneg {self}") if self.is_float else 0 - self

    def __invert__(self) -> Value:
        return self ^ -1

    __radd__ = __add__
    __rmul__ = __mul__

    def __eq__(self, other: Operand) -> Value:  # type: ignore[override]
        return self._apply(I1, other, "icmp eq", "fcmp oeq")

    def __ne__(self, other: Operand) -> Value:  # type: ignore[override]
        return self._apply(I1, other, "icmp ne", "fcmp une")

    def __lt__(self, other: Operand) -> Value:
        return self._apply(I1, other, "icmp slt", "fcmp olt")

    def __le__(self, other: Operand) -> Value:
        return self._apply(I1, other, "icmp sle", "fcmp ole")

    def __gt__(self, other: Operand) -> Value:
        return self._apply(I1, other, "icmp sgt", "fcmp ogt")

    def __ge__(self, other: Operand) -> Value:
        return self._apply(I1, other, "icmp sge", "fcmp oge")

    def below(self, other: Operand) -> Value:
        """Unsigned less-than: one comparison checks both ends of a range."""
        return self._apply(I1, other, "icmp ult")

    def to(self, type_: str) -> Value:
        """Convert as a Java cast does: integers keep their sign, and floats saturate."""
        if type_ == self.type:
            return self
        if self.known is not None and type_ not in (F32, F64):
            return const(self.known, type_)
        widens = BITS[type_] > BITS[self.type]
        if type_ in (F32, F64):
            cast = ("fpext" if widens else "fptrunc") if self.is_float else "sitofp"
        elif self.is_float:
            return external(f"llvm.fptosi.sat.{type_}.f{BITS[self.type]}", type_, self)
        else:
            cast = ("zext" if self.type == I1 else "sext") if widens else "trunc"
        return computed(type_, f"{cast} {self} to {type_}")

    def unsigned(self, type_: str = I64) -> Value:
        """Widen with zeros."""
        if self.known is not None:
            return const(self.known % (1 << BITS[self.type]), type_)
        return self if type_ == self.type else computed(type_, f"zext {self} to {type_}")

    def scaled(self, bits: int) -> Value:
        """The address that this compressed one stands for."""
        return self.unsigned() << bits

    def unscaled(self, bits: int) -> Value:
        return (self >> bits).to(I32)

    def bits_as(self, type_: str) -> Value:
        return self if type_ == self.type else computed(type_, f"bitcast {self} to {type_}")


def select(condition: Value, if_true: Operand, if_false: Operand, type_: str = I64) -> Value:
    """`type_` matters only when both choices are Python numbers."""
    type_ = next((choice.type for choice in (if_true, if_false) if isinstance(choice, Value)), type_)
    if condition.known is not None:
        return const(if_true if condition.known else if_false, type_)
    return computed(type_, f"select {condition}, {const(if_true, type_)}, {const(if_false, type_)}")


def minimum(a: Value, b: Operand) -> Value:
    return select(a < b, a, b)


def maximum(a: Value, b: Operand) -> Value:
    return select(a > b, a, b)


def external(name: str, returns: str, *arguments: Value) -> Value:
    """Call an LLVM intrinsic, a function of the C library, or one of the kernel's."""
    function = current()
    types = ", ".join(argument.type for argument in arguments)
    function.module.declarations[name] = f'declare {returns} @"{name}"({types}) nounwind'
    call = f'call {returns} @"{name}"({", ".join(map(str, arguments))})'
    if returns != VOID:
        return computed(returns, call)
    function.emit(call)
    return Value(VOID, "")


def bit_count(operation: str, value: Value) -> Value:
    """`operation` is "ctpop" (ones), "ctlz" (leading zeros) or "cttz" (trailing zeros)."""
    zero_is_defined = [] if operation == "ctpop" else [const(0, I1)]
    return external(f"llvm.{operation}.{value.type}", value.type, value, *zero_is_defined)
