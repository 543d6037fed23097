"""Branches, returns, throwing and monitors."""

import operator
from collections.abc import Callable

from tjvm.codegen.flow import when
from tjvm.codegen.values import I16, I32, Value, const
from tjvm.engine import glue, locking
from tjvm.engine.machine import Machine
from tjvm.engine.opcodes.table import ON_STACK, define, opcode
from tjvm.engine.records import Context
from tjvm.heap.kinds import INT, REFERENCE, Kind
from tjvm.heap.layout import Slot


def conditional(m: Machine, kind: Kind, holds: Callable[[Value, Value], Value], with_zero: bool) -> None:
    right = const(0, I32) if with_zero else m.pop(kind)
    m.branch(holds(m.pop(kind), right), m.operand(1, I16, signed=True))


for name in ("eq", "ne", "lt", "ge", "gt", "le"):
    define(f"if{name}", 3, conditional, INT, getattr(operator, name), True)
    define(f"if_icmp{name}", 3, conditional, INT, getattr(operator, name), False)
define("if_acmpeq", 3, conditional, REFERENCE, operator.eq, False)
define("if_acmpne", 3, conditional, REFERENCE, operator.ne, False)
define("ifnull", 3, conditional, REFERENCE, operator.eq, True)
define("ifnonnull", 3, conditional, REFERENCE, operator.ne, True)


def goto(m: Machine, width: str) -> None:
    m.jump(m.operand(1, width, signed=True))


def jump_to_subroutine(m: Machine, width: str, length: int) -> None:
    m.push(INT, m.here() + length)
    goto(m, width)


for suffix, width, length in ("", I16, 3), ("_w", I32, 5):
    define(f"goto{suffix}", length, goto, width)
    define(f"jsr{suffix}", length, jump_to_subroutine, width, length)
define("tableswitch", 1, lambda m: m.switch(m.pop(INT), dense=True))
define("lookupswitch", 1, lambda m: m.switch(m.pop(INT), dense=False))

define("return", 1, lambda m: m.leave(None))
for letter, kind in ON_STACK.items():
    define(f"{letter}return", 1, lambda m, kind: m.leave(kind), kind)


@opcode("athrow")
def throw(m: Machine) -> None:
    exception = m.pop(REFERENCE)
    m.dereference(exception)
    m.throw(exception)


@opcode("monitorenter")
def enter_monitor(m: Machine) -> None:
    m.lock(m.dereference(m.pop(REFERENCE)))


@opcode("monitorexit")
def exit_monitor(m: Machine) -> None:
    reference = m.pop(REFERENCE)
    m.dereference(reference)
    on_top = locking.holds_any(m.thread) & (Slot.reference.load(Context.locks.load(m.thread)) == reference)
    with when(~on_top, likely=False), m.unless(locking.bring_to_top(m.thread, reference)):
        m.detour(glue.NOT_OWNER)
    m.unlock()
