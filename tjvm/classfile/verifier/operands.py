"""Decodes instructions' operands and holds them to the static constraints (JVMS 4.9.1).

These apply to every instruction, whether or not it can be reached.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from tjvm.classfile import pool as tag
from tjvm.classfile.bytecode import ARRAY_TYPES, MNEMONICS, OPCODES, decode
from tjvm.classfile.verifier import types
from tjvm.classfile.verifier.flow import Flow

_LDC = OPCODES["ldc"]
_CONSTANT_TYPES = {
    tag.INTEGER: "I",
    tag.FLOAT: "F",
    tag.LONG: "J",
    tag.DOUBLE: "D",
    tag.STRING: "Ljava/lang/String;",
    tag.CLASS: "Ljava/lang/Class;",
    tag.METHOD_HANDLE: "Ljava/lang/invoke/MethodHandle;",
    tag.METHOD_TYPE: "Ljava/lang/invoke/MethodType;",
}
_CALLEE_TAGS = {
    "invokevirtual": (tag.METHOD,),
    "invokespecial": (tag.METHOD, tag.INTERFACE_METHOD),
    "invokestatic": (tag.METHOD, tag.INTERFACE_METHOD),
    "invokeinterface": (tag.INTERFACE_METHOD,),
    "invokedynamic": (tag.INVOKE_DYNAMIC,),
}
_MOST_DIMENSIONS = 255


class Reference(NamedTuple):
    """A field or method, with the slots that using it takes from the stack and gives back."""

    owner: str
    name: str
    descriptor: str
    takes: list[str]
    gives: tuple[str, ...]


def _pool_operand[T](read: Callable[[Flow, str, int], T]) -> Callable[[Flow, int], T]:
    """Reads each (opcode, pool index) once for the whole class."""

    def operand(flow: Flow, bci: int) -> T:
        code = flow.bytecode
        opcode = code[bci]
        index = code[bci + 1] if opcode == _LDC else code[bci + 1] << 8 | code[bci + 2]
        known: dict[int, T] = flow.subject.operands
        key = index << 8 | opcode
        if key not in known:
            known[key] = read(flow, MNEMONICS[opcode], index)
        return known[key]

    return operand


def _expect_entry(flow: Flow, index: int, *kinds: int) -> int:
    kind = flow.subject.file.pool.tag(index)
    if kind not in kinds:
        raise flow.error(f"Illegal type at constant pool entry {index} in class {flow.subject.file.name}")
    return kind


@_pool_operand
def constant(flow: Flow, mnemonic: str, index: int) -> tuple[str, ...]:
    file = flow.subject.file
    kind = _expect_entry(flow, index, tag.DYNAMIC, *_CONSTANT_TYPES)
    slots = types.slots(file.pool.dynamic(index)[2] if kind == tag.DYNAMIC else _CONSTANT_TYPES[kind])
    if (len(slots) == 2) != (mnemonic == "ldc2_w") or (kind == tag.CLASS and file.major < 49):
        raise flow.error("Invalid type in ldc")
    return slots


@_pool_operand
def class_type(flow: Flow, mnemonic: str, index: int) -> str:
    """The type that the instruction names; for `anewarray`, the array that it makes."""
    _expect_entry(flow, index, tag.CLASS)
    named = flow.subject.type_at(index)
    if mnemonic == "new" and named[0] == "[":
        raise flow.error("Illegal new instruction")
    if mnemonic == "anewarray" and _dimensions(named) >= _MOST_DIMENSIONS:
        raise flow.error(f"Illegal anewarray instruction, array has more than {_MOST_DIMENSIONS} dimensions")
    return "[" + named if mnemonic == "anewarray" else named


def _dimensions(type_: str) -> int:
    return len(type_) - len(type_.lstrip("["))


def multi_array(flow: Flow, bci: int) -> tuple[str, int]:
    array, dimensions = class_type(flow, bci), flow.bytecode[bci + 3]
    if not 0 < dimensions <= _dimensions(array):
        raise flow.error(f"Illegal dimension in multianewarray instruction: {dimensions}")
    return array, dimensions


def primitive_array(flow: Flow, bci: int) -> str:
    if flow.bytecode[bci + 1] not in ARRAY_TYPES:
        raise flow.error("Illegal primitive array type")
    return "[" + ARRAY_TYPES[flow.bytecode[bci + 1]]


@_pool_operand
def field(flow: Flow, mnemonic: str, index: int) -> Reference:
    _expect_entry(flow, index, tag.FIELD)
    pool = flow.subject.file.pool
    owner_index, name, descriptor = pool.member(index)
    owner, slots = flow.subject.type_at(owner_index), types.slots(descriptor)
    if owner[0] == "[" and mnemonic.endswith("field") and not flow.infers:
        raise flow.error(f"Expecting reference to class at constant pool index {index}")
    return Reference(owner, name, descriptor, list(slots), slots)


@_pool_operand
def method(flow: Flow, mnemonic: str, index: int) -> Reference:
    file, kinds = flow.subject.file, _CALLEE_TAGS[mnemonic]
    kind = _expect_entry(flow, index, *(kinds if file.major >= 52 else kinds[:1]))
    if kind == tag.INVOKE_DYNAMIC:
        owner, (_, name, descriptor) = "", file.pool.dynamic(index)
    else:
        owner_index, name, descriptor = file.pool.member(index)
        owner = flow.subject.type_at(owner_index)
    callee = Reference(owner, name, descriptor, *types.method_slots(descriptor))
    if name[0] == "<" and (mnemonic != "invokespecial" or name != "<init>" or callee.gives):
        raise flow.error("Illegal call to internal method")
    if mnemonic == "invokespecial" and name != "<init>":
        _check_nonvirtual_owner(flow, owner, kind)
    return callee


def _check_nonvirtual_owner(flow: Flow, owner: str, kind: int) -> None:
    subject, name = flow.subject, owner[1:-1]
    headline = "Bad invokespecial instruction: current class isn't assignable to reference class."
    if flow.infers:
        if owner != subject.type and owner not in subject.superclasses:
            raise flow.error(headline)
    elif owner != subject.type and name not in (subject.file.super_name, *subject.file.interfaces):
        flow.require(subject.type, owner, headline)
        if kind == tag.INTERFACE_METHOD:
            raise flow.error(
                "Bad invokespecial instruction: interface method reference is in an indirect superinterface."
            )


def interface_method(flow: Flow, bci: int) -> Reference:
    callee = method(flow, bci)
    if flow.bytecode[bci + 3] != len(callee.takes) + 1:
        raise flow.error("Inconsistent args count operand in invokeinterface")
    if flow.bytecode[bci + 4]:
        raise flow.error("Fourth operand byte of invokeinterface must be zero")
    return callee


def call_site(flow: Flow, bci: int) -> Reference:
    if flow.bytecode[bci + 3] or flow.bytecode[bci + 4]:
        raise flow.error("Third and fourth operand bytes of invokedynamic must be zero")
    return method(flow, bci)


def switch_targets(flow: Flow, bci: int) -> tuple[int, ...]:
    instruction = decode(flow.bytecode, bci)
    if flow.subject.file.major < 51 and any(flow.bytecode[bci + 1 : (bci + 4) & ~3]):
        raise flow.error("Nonzero padding byte in lookupswitch or tableswitch")
    if any(key >= following for key, following in pairwise(instruction.keys)):
        raise flow.error("Bad lookupswitch instruction")
    return instruction.targets


def _for_each(
    mnemonics: str, read: Callable[[Flow, int], object]
) -> dict[int, Callable[[Flow, int], object]]:
    return {OPCODES[mnemonic]: read for mnemonic in mnemonics.split()}


READERS = {
    **_for_each("ldc ldc_w ldc2_w", constant),
    **_for_each("new anewarray checkcast instanceof", class_type),
    **_for_each("multianewarray", multi_array),
    **_for_each("newarray", primitive_array),
    **_for_each("getstatic putstatic getfield putfield", field),
    **_for_each("invokevirtual invokespecial invokestatic", method),
    **_for_each("invokeinterface", interface_method),
    **_for_each("invokedynamic", call_site),
    **_for_each("tableswitch lookupswitch", switch_targets),
}
