"""The table of intrinsics. MethodRecord.entry is an index into it, counted from 1."""

from collections.abc import Callable
from typing import NamedTuple

from tjvm.classfile.descriptors import split_method
from tjvm.codegen.values import Value
from tjvm.engine.machine import Machine
from tjvm.heap.kinds import BY_LETTER, REFERENCE


class Intrinsic(NamedTuple):
    key: str  # "class.name(descriptor)"
    emit: Callable[[Machine], None]


INTRINSICS: list[Intrinsic] = []


def intrinsic[Body: Callable[..., Value | None]](*methods: str) -> Callable[[Body], Body]:
    """Each method is "[static ]class.name(descriptor)". The body is given the machine and the arguments,
    `this` first, and returns the result. It may `decline` whatever it would rather not handle."""

    def register(body: Body) -> Body:
        for method in methods:
            INTRINSICS.append(Intrinsic(method.removeprefix("static "), _with_arguments(method, body)))
        return body

    return register


def _with_arguments(method: str, body: Callable[..., Value | None]) -> Callable[[Machine], None]:
    parameters, returns = split_method(method[method.index("(") :])
    kinds = [REFERENCE] * (not method.startswith("static ")) + [BY_LETTER[each[0]] for each in parameters]

    def emit(m: Machine) -> None:
        result = body(m, *reversed([m.pop(kind) for kind in reversed(kinds)]))
        if result is not None:
            kind = BY_LETTER[returns[0]]
            m.push(kind, result.to(kind.computed))

    return emit


def demand(m: Machine, condition: Value) -> None:
    with m.unless(condition):
        m.decline()
