"""A class file as text for people: each function gives the lines of one part."""

import json
from collections.abc import Iterator

from tjvm.classfile import flags
from tjvm.classfile import pool as tag
from tjvm.classfile.bytecode import ARRAY_TYPES, POOL_OPCODES, SWITCH_OPCODES, Instruction, instructions
from tjvm.classfile.descriptors import java_name, split_method
from tjvm.classfile.model import ClassFile, Code, MethodInfo
from tjvm.classfile.parser import MAGIC
from tjvm.classfile.pool import ConstantPool

_VISIBILITY = "public private protected"
_CLASS_FLAGS = "public final abstract synthetic annotation enum"
_FIELD_FLAGS = f"{_VISIBILITY} static final volatile transient synthetic enum"
_METHOD_FLAGS = f"{_VISIBILITY} static final synchronized native abstract strict bridge varargs synthetic"
_TAG_NAMES = {
    value: name.title().replace("_", "")
    for name, value in vars(tag).items()
    if name.isupper() and name[0] != "_"
}
_HANDLE_KINDS = (
    *("getField", "getStatic", "putField", "putStatic"),
    *("invokeVirtual", "invokeStatic", "invokeSpecial", "newInvokeSpecial", "invokeInterface"),
)
_NUMBER_SUFFIXES = {tag.INTEGER: "", tag.LONG: "L", tag.FLOAT: "f", tag.DOUBLE: ""}


def _modifiers(access: int, names: str) -> str:
    return "".join(f"{name} " for name in names.split() if access & getattr(flags, name.upper()))


def _dotted(name: str) -> str:
    return name.replace("/", ".")


def summary(file: ClassFile) -> Iterator[str]:
    is_interface = file.access & flags.INTERFACE
    modifiers = _modifiers(file.access & ~(flags.ABSTRACT if is_interface else 0), _CLASS_FLAGS)
    yield f"{modifiers}{'interface' if is_interface else 'class'} {_dotted(file.name)}"
    release = file.major - 44 if file.major >= 49 else f"1.{file.major - 44}"
    facts = {
        "magic": f"0x{MAGIC:X}",
        "version": f"{file.major}.{file.minor} (Java {release})",
        "flags": f"0x{file.access:04X}",
        "size": f"{len(file.data)} bytes",
        "extends": _dotted(file.super_name or ""),
        "implements": ", ".join(map(_dotted, file.interfaces)),
        "permits": ", ".join(map(_dotted, file.permitted_subclasses or ())),
        "nest host": _dotted(file.nest_host or ""),
        "source": file.source_file,
        "attributes": ", ".join(file.attributes),
    }
    yield from (f"  {label:<11} {value}" for label, value in facts.items() if value)


def constant(pool: ConstantPool, index: int) -> str:
    """An entry's meaning, with every index in it followed."""
    kind = pool.tag(index)
    if kind in _NUMBER_SUFFIXES:
        return format(pool.number(index), ".8g" if kind == tag.FLOAT else "") + _NUMBER_SUFFIXES[kind]
    if kind == tag.STRING:
        return json.dumps(pool.string(index), ensure_ascii=False)
    if kind in (tag.FIELD, tag.METHOD, tag.INTERFACE_METHOD):
        owner, name, descriptor = pool.member(index)
        return f"{pool.class_name(owner)}.{name}:{descriptor}"
    if kind == tag.METHOD_HANDLE:
        handle_kind, member = pool.method_handle(index)
        return f"{_HANDLE_KINDS[handle_kind - 1]} {constant(pool, member)}"
    if kind in (tag.DYNAMIC, tag.INVOKE_DYNAMIC):
        return "{1}:{2} by bootstrap method {0}".format(*pool.dynamic(index))
    if kind == tag.NAME_AND_TYPE:
        return ":".join(pool.name_and_type(index))
    read = {tag.UTF8: pool.text, tag.CLASS: pool.class_name, tag.METHOD_TYPE: pool.method_type}.get(kind)
    return read(index) if read else "(no such entry)"


def constants(file: ClassFile) -> Iterator[str]:
    for index, kind in enumerate(file.pool.tags):
        if kind:
            yield f"{f'#{index}':>6}  {_TAG_NAMES[kind]:<16} {constant(file.pool, index)}"


def bootstrap_methods(file: ClassFile) -> Iterator[str]:
    for number, (handle, arguments) in enumerate(file.bootstrap_methods):
        yield f"{number:>4}: {constant(file.pool, handle)}"
        yield from (f"        {constant(file.pool, argument)}" for argument in arguments)


def fields(file: ClassFile) -> Iterator[str]:
    for field in file.fields:
        has_value = field.access & flags.STATIC and field.constant_index
        value = f" = {constant(file.pool, field.constant_index)}" if has_value else ""
        yield f"  {_modifiers(field.access, _FIELD_FLAGS)}{java_name(field.descriptor)} {field.name}{value}"


def methods(file: ClassFile) -> Iterator[str]:
    for number, method in enumerate(file.methods):
        if number:
            yield ""
        yield f"  {_declaration(method)}"
        if method.code:
            yield from (f"    {line}" for line in _code(method.code))


def _declaration(method: MethodInfo) -> str:
    parameters, result = split_method(method.descriptor)
    throws = f" throws {', '.join(map(_dotted, method.exceptions))}" if method.exceptions else ""
    signature = f"{java_name(result)} {method.name}({', '.join(map(java_name, parameters))})"
    return _modifiers(method.access, _METHOD_FLAGS) + signature + throws


def _code(code: Code) -> Iterator[str]:
    yield f"stack {code.max_stack}, locals {code.max_locals}, {len(code.bytecode)} bytes"
    lines = dict(code.lines)
    try:
        for each in instructions(code.bytecode):
            margin = f"line {lines[each.bci]}" if each.bci in lines else ""
            yield f"{margin:<10}{each.bci:>5}: {instruction(code.pool, each)}"
    except ValueError as error:
        yield f"{'':<10}({error})"
    for start, end, target, caught in code.handlers:
        exception = _dotted(code.pool.class_name(caught)) if caught else "any"
        yield f"catch {exception} in {start}..{end} at {target}"
    for start, length, name, descriptor, slot in code.local_variables:
        yield f"local {slot} is {java_name(descriptor)} {name} in {start}..{start + length}"


def instruction(pool: ConstantPool, decoded: Instruction) -> str:
    """One instruction, with names in place of pool indexes and offsets in place of distances."""
    mnemonic, operands = decoded.mnemonic, decoded.operands
    if decoded.opcode in POOL_OPCODES:
        dimensions = f" {operands[1]}" if mnemonic == "multianewarray" else ""
        text = f"#{operands[0]} {constant(pool, operands[0])}{dimensions}"
    elif decoded.opcode in SWITCH_OPCODES:
        cases = [*zip(decoded.keys, operands[1:], strict=True), ("default", operands[0])]
        text = ", ".join(f"{key}: {target}" for key, target in cases)
    elif mnemonic == "newarray" and operands[0] in ARRAY_TYPES:
        text = java_name(ARRAY_TYPES[operands[0]])
    else:
        text = ", ".join(map(str, operands))
    return f"{mnemonic:<15} {text}".rstrip()
