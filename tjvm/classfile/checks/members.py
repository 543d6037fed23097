"""Checks fields, methods and their attributes (JVMS 4.5 to 4.7)."""

from collections.abc import Sequence

from tjvm.classfile import flags
from tjvm.classfile import pool as tag
from tjvm.classfile.checks.modifiers import check_field_modifiers, check_method_modifiers
from tjvm.classfile.checks.names import Syntax
from tjvm.classfile.checks.shared_attributes import (
    ANNOTATIONS,
    check_class_list,
    check_length,
    check_shared,
    whole_table,
)
from tjvm.classfile.descriptors import argument_slots
from tjvm.classfile.errors import ClassFormatError
from tjvm.classfile.model import ClassFile, Code, FieldInfo, Member

_ONCE_PER_FIELD = ANNOTATIONS | {"Signature"}
_ONCE_PER_STATIC = _ONCE_PER_FIELD | {"ConstantValue"}
_ONCE_PER_METHOD = _ONCE_PER_FIELD | {
    "AnnotationDefault",
    "Code",
    "Exceptions",
    "MethodParameters",
    "RuntimeInvisibleParameterAnnotations",
    "RuntimeVisibleParameterAnnotations",
}
_CONSTANT_TAGS = {
    **dict.fromkeys("ZBCSI", tag.INTEGER),
    **{"J": tag.LONG, "F": tag.FLOAT, "D": tag.DOUBLE, "Ljava/lang/String;": tag.STRING},
}


def check_fields(file: ClassFile, syntax: Syntax) -> None:
    for field in file.fields:
        check_field_modifiers(file, field.access)
        syntax.field(field.name, field.descriptor)
        is_static = field.access & flags.STATIC
        check_shared(file, field.attribute_list(), _ONCE_PER_STATIC if is_static else _ONCE_PER_FIELD)
        if is_static and "ConstantValue" in field.attributes:
            _check_constant_value(file, field)
    _check_distinct("field", file.fields)


def _check_constant_value(file: ClassFile, field: FieldInfo) -> None:
    check_length("ConstantValue", field.attributes["ConstantValue"], 2)
    if file.pool.tag(field.constant_index) != _CONSTANT_TAGS.get(field.descriptor):
        raise ClassFormatError("Inconsistent constant value type in class file")


def check_methods(file: ClassFile, syntax: Syntax) -> None:
    for method in file.methods:
        syntax.method(method.name, method.descriptor)
        if method.name.startswith("<"):
            syntax.initializer(method.name, method.descriptor)
        check_method_modifiers(file, method)
        slots = argument_slots(method.descriptor) + (not method.access & flags.STATIC)
        if slots > 255:
            raise ClassFormatError("Too many arguments in method signature in class file")
        attributes = method.attribute_list()
        check_shared(file, attributes, _ONCE_PER_METHOD)
        for name, body in attributes:
            if name == "Exceptions":
                check_class_list(file, name, body)
            elif name == "MethodParameters":
                check_length(name, body, 1 + 4 * sum(body[:1]))
        if method.access & (flags.NATIVE | flags.ABSTRACT):
            if "Code" in method.attributes:
                raise ClassFormatError("Code attribute in native or abstract methods in class file")
        elif method.code is None:
            raise ClassFormatError(
                "Absent Code attribute in method that is not native or abstract in class file"
            )
        else:
            _check_code(file, syntax, method.code, slots)
    _check_distinct("method", file.methods)


def _check_distinct(kind: str, members: Sequence[Member]) -> None:
    seen = set()
    for member in members:
        if (member.name, member.descriptor) in seen:
            raise ClassFormatError(
                f'Duplicate {kind} name "{member.name}" with signature "{member.descriptor}" in class file'
            )
        seen.add((member.name, member.descriptor))


def _check_code(file: ClassFile, syntax: Syntax, code: Code, argument_count: int) -> None:
    size = len(code.bytecode)
    if not 0 < size <= 0xFFFF:
        raise ClassFormatError(f"Invalid method Code length {size} in class file")
    if argument_count > code.max_locals:
        raise ClassFormatError("Arguments can't fit into locals in class file")
    for start, end, target, caught in code.handlers:
        if not start < end <= size:
            raise ClassFormatError("Illegal exception table range in class file")
        if target >= size:
            raise ClassFormatError("Illegal exception table handler in class file")
        if caught and file.pool.tag(caught) != tag.CLASS:
            raise ClassFormatError("Catch type in exception table has bad constant type in class file")
    variables: list[tuple[int, ...]] = []
    generic_variables: list[tuple[int, ...]] = []
    stack_maps = 0
    for name, body in code.attribute_list():
        if name == "LineNumberTable":
            if max(whole_table(name, body, 2)[::2], default=0) >= size:
                raise ClassFormatError("Invalid pc in LineNumberTable in class file")
        elif name == "LocalVariableTable":
            variables += _checked_variables(file, syntax, code, name, body)
        elif name == "LocalVariableTypeTable" and file.major >= 49:
            generic_variables += _checked_variables(file, syntax, code, name, body)
        elif name == "StackMapTable" and file.major >= 50:
            stack_maps += 1
    if stack_maps > 1:
        raise ClassFormatError("Multiple StackMapTable attributes in class file")
    if variables and file.major >= 49:
        if len(set(variables)) < len(variables) or len(set(generic_variables)) < len(generic_variables):
            raise ClassFormatError("Duplicated local variable entry in class file")
        if not set(variables).issuperset(generic_variables):
            raise ClassFormatError("LocalVariableTypeTable entry matches no variable in class file")


def _checked_variables(
    file: ClassFile, syntax: Syntax, code: Code, table: str, body: bytes
) -> list[tuple[int, ...]]:
    """What identifies each variable of a LocalVariableTable or LocalVariableTypeTable."""
    values, text, size = whole_table(table, body, 5), file.pool.text, len(code.bytecode)
    identities: list[tuple[int, ...]] = []
    for start, length, name, type_index, slot in zip(*[iter(values)] * 5, strict=True):
        if start >= size or start + length > size:
            raise ClassFormatError(f"Invalid range {start} to {start + length} in {table} in class file")
        descriptor, last_slot = text(type_index), slot
        if table == "LocalVariableTable":
            syntax.field(text(name), descriptor)
            last_slot += descriptor in ("J", "D")
        else:
            syntax.field_name(text(name))
        if last_slot >= code.max_locals:
            raise ClassFormatError(f"Invalid index {slot} in {table} in class file")
        identities.append((start, length, name, slot))
    return identities
