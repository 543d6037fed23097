"""Declares natives, and binds each to its method.

    @native("wait0")
    def wait(thread: JavaThread, this: JavaObject, milliseconds: int) -> None: ...

A parameter's annotation says how a reference arrives: as a `JavaObject`, as the `str` of a String, as the
`JavaClass` of a Class, or as a copy of a byte[]'s `bytes`. Null throws NullPointerException unless the
annotation ends in `| None`. An `object` is not passed at all. A result may be any of the others, or a list
for an array of a boot class. A native that must wait, or call Java, is `async`. One that blocks its thread is
run again when the thread wakes.
"""

import importlib
from annotationlib import Format, get_annotations
from collections.abc import Awaitable, Callable
from inspect import iscoroutinefunction
from typing import TYPE_CHECKING, Any

from tjvm.classes.errors import JavaError
from tjvm.classes.objects import JavaObject
from tjvm.classes.records import Mirror
from tjvm.classfile.descriptors import split_method
from tjvm.engine.frames import read_value, write_value
from tjvm.engine.records import Frame
from tjvm.heap.layout import ALIGNMENT_BITS, Slot
from tjvm.threads.records import RUNNABLE

if TYPE_CHECKING:
    from tjvm.classes.members import JavaMethod
    from tjvm.classes.method_area import MethodArea
    from tjvm.threads.runtime import TrapHandler
    from tjvm.threads.thread import JavaThread


_REFERENCE, _PC = Slot.reference.offset, Frame.pc.offset

# By module, then by "name" or, for one of several overloads, "name(descriptor)".
NATIVES: dict[str, dict[str, Callable[..., Any]]] = {}

# From an object's address. Most need no handle, which is the dear part of a JavaObject.
_CONVERSIONS: dict[str, Callable[[MethodArea, int], Any]] = {
    "str": lambda area, address: area.strings.text_at(address),
    "JavaClass": lambda area, address: area.at(Mirror.reflects.read(area.region, address)),
    "bytes": lambda area, address: bytes(JavaObject(area, address).data()),
    "object": lambda area, address: None,
}


def native[Function: Callable[..., Any]](*names: str) -> Callable[[Function], Function]:
    def register(function: Function) -> Function:
        NATIVES.setdefault(function.__module__, {}).update(dict.fromkeys(names, function))
        return function

    return register


def module_for(class_name: str) -> str:
    package, _, simple = class_name.rpartition("/")
    return f"tjvm.natives.{package.replace('/', '_')}.{simple.replace('$', '_')}"


def find(class_name: str, name: str, descriptor: str) -> Callable[..., Any] | None:
    module = module_for(class_name)
    try:
        importlib.import_module(module)
    except ModuleNotFoundError as error:
        if not module.startswith(error.name or ""):
            raise
    natives = NATIVES.get(module, {})
    return natives.get(name + descriptor) or natives.get(name)


def bind(method: JavaMethod) -> TrapHandler:
    function = None if method.holder.application else find(method.holder.name, method.name, method.descriptor)
    if function is None:
        raise JavaError("java/lang/UnsatisfiedLinkError", f"'{method.java_signature}'")
    return adapt(method, function)


def adapt(method: JavaMethod, function: Callable[..., Any]) -> TrapHandler:
    """The trap handler that runs `function` as this native method."""
    classes, region = method.holder.area, method.holder.views
    descriptors, returns = split_method(method.descriptor)
    annotations = [
        text for name, text in get_annotations(function, format=Format.STRING).items() if name != "return"
    ][1:]
    plan, size = [], 0
    words, return_instruction = region.u32, method.code + 1
    for descriptor, annotation in zip(
        ("L",) * (not method.is_static) + descriptors, annotations, strict=True
    ):
        convert = _CONVERSIONS.get(annotation.removesuffix(" | None"), JavaObject)
        plan.append(
            (
                descriptor[0],
                size,
                not annotation.endswith("| None"),
                convert if descriptor[0] in "L[" else None,
            )
        )
        size += 2 * Slot.SIZE if descriptor in "JD" else Slot.SIZE

    def arguments(thread: JavaThread) -> list[Any]:
        first, values = thread.sp - size, []
        for letter, offset, required, convert in plan:
            if convert is None:
                values.append(read_value(classes, letter, first + offset))
            elif reference := words[first + offset + _REFERENCE >> 2]:
                values.append(convert(classes, reference << ALIGNMENT_BITS))
            elif required:
                raise JavaError("java/lang/NullPointerException")
            else:
                values.append(None)
        return values

    def finish(thread: JavaThread, result: Any) -> None:
        if thread.state != RUNNABLE:
            return
        if returns != "V":
            if returns[0] in "L[":
                result = (
                    classes.array_from(returns, result)
                    if isinstance(result, list)
                    else classes.to_java(result)
                )
            thread.sp = write_value(classes, returns[0], thread.sp, result)
        words[thread.fp + _PC >> 2] = return_instruction

    def call(thread: JavaThread) -> None:
        finish(thread, function(thread, *arguments(thread)))

    async def call_and_wait(thread: JavaThread) -> None:
        finish(thread, await function(thread, *arguments(thread)))

    handler: Callable[[JavaThread], Awaitable[None] | None] = (
        call_and_wait if iscoroutinefunction(function) else call
    )
    return handler
