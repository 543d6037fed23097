"""The table of opcodes."""

from collections.abc import Callable
from typing import Any, NamedTuple

from tjvm.engine.machine import Machine
from tjvm.heap.kinds import DOUBLE, FLOAT, INT, LONG, REFERENCE

NUMERIC = {"i": INT, "l": LONG, "f": FLOAT, "d": DOUBLE}  # by the letter that begins a mnemonic
ON_STACK = {**NUMERIC, "a": REFERENCE}


class Opcode(NamedTuple):
    name: str
    length: int
    emit: Callable[[Machine], None]


OPCODES: dict[str, Opcode] = {}


def define(name: str, length: int, emit: Callable[..., None], *arguments: Any) -> None:
    """`emit` is given the machine, then `arguments`."""
    assert name not in OPCODES, name
    OPCODES[name] = Opcode(name, length, lambda machine: emit(machine, *arguments))


def opcode[Emitter: Callable[..., None]](name: str, length: int = 1) -> Callable[[Emitter], Emitter]:
    def register(emit: Emitter) -> Emitter:
        define(name, length, emit)
        return emit

    return register
