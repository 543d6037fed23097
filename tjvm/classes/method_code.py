"""Writes the records of a class's methods, and copies their bytecode to where the kernel runs it."""

from array import array
from collections.abc import Mapping
from typing import TYPE_CHECKING

from tjvm.classes import records
from tjvm.classes.records import ClassRecord, MethodRecord, PoolEntry
from tjvm.classfile import flags
from tjvm.classfile.bytecode import OPCODES
from tjvm.classfile.descriptors import argument_slots
from tjvm.heap.layout import Slot

if TYPE_CHECKING:
    from tjvm.classes.method_area import MethodArea
    from tjvm.classfile.model import ClassFile, Code, MethodInfo

# The kernel pushes a few values of its own: an appendix, or the arguments of an exception.
_SPARE_SLOTS = 6
_RETURNS = {"V": "return", "J": "lreturn", "F": "freturn", "D": "dreturn", "L": "areturn", "[": "areturn"}
_ANNOTATED_TRAITS = {
    "Ljdk/internal/vm/annotation/Hidden;": records.HIDDEN,
    "Ljdk/internal/reflect/CallerSensitive;": records.CALLER_SENSITIVE,
    "Ljava/lang/invoke/LambdaForm$Compiled;": records.LAMBDA_FORM | records.PASSES_CALLS_ON,
    "Ljdk/internal/vm/annotation/ForceInline;": records.FORCE_INLINE,
}
_NAMED_TRAITS = {"<init>": records.CONSTRUCTOR, "fillInStackTrace": records.FILLS_STACK_TRACE}
_GO_BETWEENS = (
    "java/lang/reflect/Method.invoke(",
    "jdk/internal/reflect/CsMethodAccessorAdapter",
    "jdk/internal/reflect/DirectMethodHandleAccessor",
    "jdk/internal/vm/Glue.",
)
# With these the library's C code finds its own fields and functions. Ours needs no such step.
JNI_SET_UP = {("registerNatives", "()V"), ("initIDs", "()V")}

_pack = MethodRecord.packer(
    *(MethodRecord.holder_address, MethodRecord.code, MethodRecord.start),
    *(MethodRecord.argument_size, MethodRecord.locals_size, MethodRecord.frame_size),
    *(MethodRecord.table_offset, MethodRecord.handlers, MethodRecord.handler_count),
    *(MethodRecord.entry, MethodRecord.traits, MethodRecord.flags),
)


def write_methods(
    area: MethodArea, holder: ClassRecord, file: ClassFile, table_offsets: Mapping[MethodInfo, int]
) -> int:
    """Gives the address of the first record."""
    trusted, common_traits = not holder.application, records.HIDDEN if holder.hidden else 0
    packed, all_code, first_code = [], bytearray(), area.state.code_top
    for info in file.methods:
        access, entry = info.access, 0
        traits = _NAMED_TRAITS.get(info.name, 0) | common_traits
        if trusted:
            for annotation in info.annotation_types:
                traits |= _ANNOTATED_TRAITS.get(annotation, 0)
            key = f"{file.name}.{info.name}{info.descriptor}"
            entry = area.intrinsics.get(key, 0)
            if key.startswith(_GO_BETWEENS):
                traits |= records.PASSES_CALLS_ON

        code = None if access & (flags.NATIVE | flags.ABSTRACT) else info.code
        start = first_code + len(all_code)
        if access & flags.SYNCHRONIZED:
            all_code.append(records.LOCK_METHOD)
        base = first_code + len(all_code)
        all_code += code.bytecode if code else _stand_in(info, trusted)

        arguments = argument_slots(info.descriptor) + (not access & flags.STATIC)
        sizes = frame_sizes(arguments, code.max_locals, code.max_stack) if code else frame_sizes(arguments)
        handlers = _write_handlers(area, holder, code, base) if code and code.handlers else (0, 0)
        table_offset = table_offsets.get(info, 0)
        packed.append(
            _pack(holder.address, base, start, *sizes, table_offset, *handlers, entry, traits, access)
        )
    area.store_code(bytes(all_code))
    return area.store(b"".join(packed))


def frame_sizes(arguments: int, max_locals: int = 0, max_stack: int = 0) -> tuple[int, int, int]:
    """Of the arguments, the locals and the whole frame."""
    locals_size = max(arguments, max_locals) * Slot.SIZE
    return arguments * Slot.SIZE, locals_size, locals_size + (max_stack + _SPARE_SLOTS) * Slot.SIZE


def _write_handlers(area: MethodArea, holder: ClassRecord, code: Code, base: int) -> tuple[int, int]:
    rows, pool = array("I"), holder.pool
    for first, end, target, catches in code.handlers:
        rows.extend((base + first, base + end, base + target, catches and pool + catches * PoolEntry.SIZE))
    return area.store(rows.tobytes()), len(code.handlers)


def _stand_in(info: MethodInfo, trusted: bool) -> bytes:
    """The code of a method that has none."""
    if not info.access & flags.NATIVE:
        return bytes([records.ABSTRACT])
    leave = OPCODES[_RETURNS.get(info.descriptor[info.descriptor.index(")") + 1], "ireturn")]
    return bytes(
        [leave] if trusted and (info.name, info.descriptor) in JNI_SET_UP else [records.NATIVE, leave]
    )
