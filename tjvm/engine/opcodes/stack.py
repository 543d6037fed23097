"""Constants, local variables and the operand stack."""

from collections.abc import Callable
from functools import partial

from tjvm.classes.records import Site
from tjvm.classfile.bytecode import OPCODES as NUMBERS
from tjvm.codegen.values import I8, I16, I32, Value, const
from tjvm.engine.machine import Machine
from tjvm.engine.opcodes.table import NUMERIC, ON_STACK, define, opcode
from tjvm.heap.kinds import INT, LONG, REFERENCE, Kind


def push_constant(m: Machine, kind: Kind, value: int) -> None:
    m.push(kind, const(value, kind.computed))


define("nop", 1, lambda m: None)
define("aconst_null", 1, push_constant, REFERENCE, 0)
define("iconst_m1", 1, push_constant, INT, -1)
for letter, count in {"i": 6, "l": 2, "f": 3, "d": 2}.items():
    for number in range(count):
        define(f"{letter}const_{number}", 1, push_constant, NUMERIC[letter], number)
define("bipush", 2, lambda m: m.push(INT, m.operand(1, I8, signed=True)))
define("sipush", 3, lambda m: m.push(INT, m.operand(1, I16, signed=True)))
for name, length in {"ldc": 2, "ldc_w": 3}.items():
    define(f"{name}_bits", length, lambda m: m.push(INT, m.site(Site.second).to(I32)))
    define(f"{name}_root", length, lambda m: m.push(REFERENCE, m.root(m.site(Site.second))))
define("ldc2_w_bits", 3, lambda m: m.push(LONG, m.site(Site.first) << 32 | m.site(Site.second)))


def load(m: Machine, kind: Kind, index: Value) -> None:
    m.push_local(index, kind.slots)


def store(m: Machine, kind: Kind, index: Value) -> None:
    m.pop_local(index, kind.slots)


def increment(m: Machine, index: Value, amount: Value) -> None:
    m.set_local(INT, index, m.local(INT, index) + amount)


def return_from_subroutine(m: Machine, index: Value) -> None:
    m.jump(m.local(INT, index) - m.here())


MOVES = {
    f"{letter}{move.__name__}": (move, kind) for letter, kind in ON_STACK.items() for move in (load, store)
}
for name, (move, kind) in MOVES.items():
    define(name, 2, lambda m, move, kind: move(m, kind, m.operand(1, I8)), move, kind)
    for index in range(4):
        define(f"{name}_{index}", 1, move, kind, const(index, I32))
define("iinc", 3, lambda m: increment(m, m.operand(1, I8), m.operand(2, I8, signed=True)))
define("ret", 2, lambda m: return_from_subroutine(m, m.operand(1, I8)))


@opcode("wide", 4)
def wide(m: Machine) -> None:
    index = m.operand(2, I16)

    def wide_increment() -> None:
        increment(m, index, m.operand(4, I16, signed=True))
        m.next(6)

    emitters: dict[int, Callable[[], None]] = {
        NUMBERS["iinc"]: wide_increment,
        NUMBERS["ret"]: partial(return_from_subroutine, m, index),
        **{NUMBERS[name]: partial(move, m, kind, index) for name, (move, kind) in MOVES.items()},
    }
    m.cases(m.operand(1, I8), emitters)


def shuffle(m: Machine, before: str, after: str) -> None:
    slots = {name: m.pop_slot() for name in reversed(before)}
    for name in after:
        m.push_slot(slots[name])


SHUFFLES = {
    "pop": ("a", ""),
    "pop2": ("ab", ""),
    "dup": ("a", "aa"),
    "dup_x1": ("ab", "bab"),
    "dup_x2": ("abc", "cabc"),
    "dup2": ("ab", "abab"),
    "dup2_x1": ("abc", "bcabc"),
    "dup2_x2": ("abcd", "cdabcd"),
    "swap": ("ab", "ba"),
}
for name, (before, after) in SHUFFLES.items():
    define(name, 1, shuffle, before, after)
