"""Atomic operations that pay for the processor's locked instructions only while a carrier runs a thread.

Otherwise threads take turns, which change only between instructions, so plain loads and stores will do.
"""

import operator
from collections.abc import Callable

from tjvm.codegen import memory
from tjvm.codegen.flow import Variable, block, when
from tjvm.codegen.memory import OPAQUE, RELEASE, VOLATILE
from tjvm.codegen.values import Value, select
from tjvm.engine.records import EngineState
from tjvm.heap.region import ENGINE_STATE

_UPDATES: dict[str, Callable[[Value, Value], Value]] = {
    "add": operator.add,
    "and": operator.and_,
    "or": operator.or_,
    "xchg": lambda found, operand: operand,
}


def _is_parallel() -> Value:
    return EngineState.carried.load(ENGINE_STATE) != 0


def _update(
    address: Value, type_: str, locked: Callable[[], Value], replacement: Callable[[Value], Value]
) -> Value:
    found = Variable(None, type_)
    with block() as done:
        with when(_is_parallel()):
            found.set(locked())
            done.jump()
        found.set(memory.load(type_, address, order=OPAQUE))
        memory.store(address, replacement(found.get()), order=OPAQUE)
    return found.get()


def compare_and_swap(address: Value, expected: Value, replacement: Value) -> Value:
    return _update(
        address,
        expected.type,
        lambda: memory.compare_and_swap(address, expected, replacement),
        lambda found: select(found == expected, replacement, found),
    )


def fetch_and(operation: str, address: Value, operand: Value) -> Value:
    return _update(
        address,
        operand.type,
        lambda: memory.fetch_and(operation, address, operand),
        lambda found: _UPDATES[operation](found, operand),
    )


def store(address: Value, value: Value, alias: str | None, order: str) -> None:
    if order != VOLATILE:
        memory.store(address, value, alias, order)
        return
    with block() as done:
        with when(_is_parallel()):
            memory.store(address, value, alias, VOLATILE)
            done.jump()
        memory.store(address, value, alias, RELEASE)
