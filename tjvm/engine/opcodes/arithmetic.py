"""Arithmetic, conversions and comparisons that give a number."""

import operator
from collections.abc import Callable

from tjvm.codegen.flow import Variable, when
from tjvm.codegen.values import BITS, I32, Value, select
from tjvm.engine import glue
from tjvm.engine.machine import Machine
from tjvm.engine.opcodes.table import NUMERIC, define
from tjvm.heap.kinds import BYTE, CHAR, INT, LONG, SHORT, Kind

Operation = Callable[[Value, Value], Value]


def binary(m: Machine, kind: Kind, operation: Operation) -> None:
    right, left = m.pop(kind), m.pop(kind)
    m.push(kind, operation(left, right))


def divide(m: Machine, kind: Kind, operation: Operation) -> None:
    divisor, dividend = m.pop(kind), m.pop(kind)
    with m.unless(divisor != 0):
        m.detour(glue.DIVISION_BY_ZERO)
    # The smallest number over -1 overflows, which wraps in Java and faults in hardware.
    result = Variable(-dividend if operation is operator.truediv else 0, kind.computed)
    with when(divisor != -1, likely=True):
        result.set(operation(dividend, divisor))
    m.push(kind, result.get())


def shift(m: Machine, kind: Kind, operation: Operation) -> None:
    distance = (m.pop(INT) & BITS[kind.computed] - 1).to(kind.computed)
    m.push(kind, operation(m.pop(kind), distance))


def compare(m: Machine, kind: Kind, unordered: int) -> None:
    right, left = m.pop(kind), m.pop(kind)
    beyond = left > right if unordered < 0 else left < right
    m.push(INT, select(beyond, -unordered, select(left == right, 0, unordered, I32)))


for letter, kind in NUMERIC.items():
    integral = kind in (INT, LONG)
    for name, operation in {"add": operator.add, "sub": operator.sub, "mul": operator.mul}.items():
        define(letter + name, 1, binary, kind, operation)
    for name, operation in {"div": operator.truediv, "rem": operator.mod}.items():
        define(letter + name, 1, divide if integral else binary, kind, operation)
    define(f"{letter}neg", 1, lambda m, kind: m.push(kind, -m.pop(kind)), kind)
    for other, to in NUMERIC.items():
        if to is not kind:
            define(
                f"{letter}2{other}", 1, lambda m, kind, to: m.push(to, m.pop(kind).to(to.computed)), kind, to
            )
    if integral:
        for name, operation in {"and": operator.and_, "or": operator.or_, "xor": operator.xor}.items():
            define(letter + name, 1, binary, kind, operation)
        define(f"{letter}shl", 1, shift, kind, operator.lshift)
        define(f"{letter}shr", 1, shift, kind, operator.rshift)
        define(f"{letter}ushr", 1, shift, kind, Value.unsigned_shift)
    else:
        define(f"{letter}cmpl", 1, compare, kind, -1)
        define(f"{letter}cmpg", 1, compare, kind, 1)

define("lcmp", 1, compare, LONG, -1)
for letter, kind in {"b": BYTE, "c": CHAR, "s": SHORT}.items():
    define(f"i2{letter}", 1, lambda m, kind: m.push(INT, kind.widen(kind.narrow(m.pop(INT)))), kind)
