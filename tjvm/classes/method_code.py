"""Writes a method's record, and copies its bytecode to where the kernel runs it."""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING

from tjvm.classes import records
from tjvm.classes.records import ClassRecord, MethodRecord, PoolEntry
from tjvm.classfile import flags
from tjvm.classfile.bytecode import OPCODES
from tjvm.classfile.descriptors import argument_slots
from tjvm.heap.layout import Slot

if TYPE_CHECKING:
    from tjvm.classes.method_area import MethodArea
    from tjvm.classfile.model import MethodInfo

# The kernel pushes a few values of its own: an appendix, or the arguments of an exception.
_SPARE_SLOTS = 6
_RETURNS = {"V": "return", "J": "lreturn", "F": "freturn", "D": "dreturn", "L": "areturn", "[": "areturn"}
_ANNOTATED_TRAITS = {
    "Ljdk/internal/vm/annotation/Hidden;": records.HIDDEN,
    "Ljdk/internal/reflect/CallerSensitive;": records.CALLER_SENSITIVE,
    "Ljava/lang/invoke/LambdaForm$Compiled;": records.LAMBDA_FORM,
    "Ljdk/internal/vm/annotation/ForceInline;": records.FORCE_INLINE,
}
_NAMED_TRAITS = {"<init>": records.CONSTRUCTOR, "fillInStackTrace": records.FILLS_STACK_TRACE}
# With these the library's C code finds its own fields and functions. Ours needs no such step.
JNI_SET_UP = {("registerNatives", "()V"), ("initIDs", "()V")}


def write_method(
    area: MethodArea,
    method: MethodRecord,
    holder: ClassRecord,
    class_name: str,
    info: MethodInfo,
    hidden: bool,
) -> None:
    arguments = argument_slots(info.descriptor) + (not info.access & flags.STATIC)
    traits = _NAMED_TRAITS.get(info.name, 0) | hidden * records.HIDDEN
    trusted = not holder.application
    if trusted:
        traits |= sum(_ANNOTATED_TRAITS.get(annotation, 0) for annotation in info.annotation_types)
        method.entry = area.intrinsics.get(f"{class_name}.{info.name}{info.descriptor}", 0)
    method.holder_address, method.traits, method.flags = holder.address, traits, info.access

    code = None if info.access & (flags.NATIVE | flags.ABSTRACT) else info.code
    bytecode = code.bytecode if code else _stand_in(info, trusted)
    prologue = bytes([records.LOCK_METHOD]) if info.access & flags.SYNCHRONIZED else b""
    method.start = start = area.store_code(prologue + bytecode)
    method.code = base = start + len(prologue)
    set_frame_size(method, arguments, code.max_locals if code else 0, code.max_stack if code else 0)

    if code and code.handlers:
        rows = array("I")
        for first, end, target, catches in code.handlers:
            rows.extend(
                (base + first, base + end, base + target, catches and holder.pool + catches * PoolEntry.SIZE)
            )
        method.handlers, method.handler_count = area.store(rows.tobytes()), len(code.handlers)


def set_frame_size(method: MethodRecord, arguments: int, max_locals: int = 0, max_stack: int = 0) -> None:
    method.argument_size = arguments * Slot.SIZE
    method.locals_size = locals_size = max(arguments, max_locals) * Slot.SIZE
    method.frame_size = locals_size + (max_stack + _SPARE_SLOTS) * Slot.SIZE


def _stand_in(info: MethodInfo, trusted: bool) -> bytes:
    """The code of a method that has none."""
    if not info.access & flags.NATIVE:
        return bytes([records.ABSTRACT])
    leave = OPCODES[_RETURNS.get(info.descriptor[info.descriptor.index(")") + 1], "ireturn")]
    return bytes(
        [leave] if trusted and (info.name, info.descriptor) in JNI_SET_UP else [records.NATIVE, leave]
    )
