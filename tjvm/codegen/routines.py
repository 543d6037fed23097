"""Routines: staged functions that staged code and Python can both call."""

import importlib
import pkgutil
from collections.abc import Callable

from tjvm.codegen.builder import Module
from tjvm.codegen.flow import give
from tjvm.codegen.memory import BASE
from tjvm.codegen.values import VOID, Operand, Value, const, external

Body = Callable[..., Value | None]

ROUTINES: list[Routine] = []


class Routine:
    def __init__(self, body: Body, parameters: tuple[str, ...], returns: str, attributes: str) -> None:
        self.name = f"{body.__module__}.{body.__name__}"
        self.body, self.parameters, self.returns, self.attributes = body, parameters, returns, attributes

    def __call__(self, *arguments: Operand) -> Value:
        values = [const(value, type_) for value, type_ in zip(arguments, self.parameters, strict=True)]
        if tuple(value.type for value in values) != self.parameters:
            raise TypeError(f"{self.name} takes {self.parameters}")
        return external(self.name, self.returns, BASE, *values)

    def define(self, module: Module) -> None:
        with module.function(self.name, self.returns, self.parameters, attributes=self.attributes):
            result = self.body(*(Value(type_, f"%a{i}") for i, type_ in enumerate(self.parameters)))
            if result is not None or self.returns == VOID:
                give(result)


def routine(*parameters: str, returns: str = VOID, inline: bool = False) -> Callable[[Body], Routine]:
    """Make a staged function a native function of its own. The body returns its result, or uses `give`."""

    def register(body: Body) -> Routine:
        ROUTINES.append(Routine(body, parameters, returns, "alwaysinline" if inline else "noinline"))
        return ROUTINES[-1]

    return register


def define_routines(module: Module, *packages: str) -> None:
    """Define every routine of these packages, whether or not this process has imported it yet."""
    for package in map(importlib.import_module, packages):
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            importlib.import_module(found.name)
    for each in ROUTINES:
        if each.name.startswith(packages):
            each.define(module)
