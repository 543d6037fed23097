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
from struct import Struct
from typing import TYPE_CHECKING, Any

from tjvm.classes.errors import JavaError
from tjvm.classes.objects import JavaObject
from tjvm.classes.records import Mirror
from tjvm.classfile.descriptors import split_method
from tjvm.engine.frames import write_value
from tjvm.engine.records import Frame
from tjvm.heap.layout import ALIGNMENT_BITS
from tjvm.threads.records import RUNNABLE

if TYPE_CHECKING:
    from tjvm.classes.members import JavaMethod
    from tjvm.classes.method_area import MethodArea
    from tjvm.threads.runtime import TrapHandler
    from tjvm.threads.thread import JavaThread


_PC = Frame.pc.offset
# A Slot has a primitive lane and then a reference lane. A long or a double has a half in each of two.
_SLOT_FORMATS = {"L": "4xI", "[": "4xI", "Z": "?7x", "F": "f4x", "J": "4s4x4s4x", "D": "4s4x4s4x"}
_WIDE = {"J": Struct("<q"), "D": Struct("<d")}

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
    returns, arguments = split_method(method.descriptor)[1], _argument_reader(method, function)
    words, return_instruction = region.u32, method.code + 1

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


def _argument_reader(method: JavaMethod, function: Callable[..., Any]) -> Callable[[JavaThread], list[Any]]:
    """Every native call goes through it, so it reads all the slots at once and mends only those it must."""
    classes, memory = method.holder.area, method.holder.views.bytes
    letters = method.argument_letters
    annotations = get_annotations(function, format=Format.STRING)
    wanted = [text for name, text in annotations.items() if name != "return"][1:]
    slots = Struct("<" + "".join(_SLOT_FORMATS.get(letter, "i4x") for letter in letters))
    wide = [(at, _WIDE[letter].unpack) for at, letter in enumerate(letters) if letter in _WIDE]
    references = [
        (at, not text.endswith("| None"), _CONVERSIONS.get(text.removesuffix(" | None"), JavaObject))
        for at, (letter, text) in enumerate(zip(letters, wanted, strict=True))
        if letter in "L["
    ]

    def arguments(thread: JavaThread) -> list[Any]:
        values = [*slots.unpack_from(memory, thread.sp - slots.size)]
        for at, join in wide:
            values[at : at + 2] = join(values[at] + values[at + 1])
        for at, required, convert in references:
            if reference := values[at]:
                values[at] = convert(classes, reference << ALIGNMENT_BITS)
            elif required:
                raise JavaError("java/lang/NullPointerException")
            else:
                values[at] = None
        return values

    return arguments
