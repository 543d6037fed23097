"""From a symbolic reference in a constant pool to a class, field or method (JVMS 5.4.3)."""

from __future__ import annotations

from tjvm.classes.errors import JavaError
from tjvm.classes.java_class import JavaClass
from tjvm.classes.loaders import Caller
from tjvm.classes.lookup import find_field, find_method
from tjvm.classes.members import JavaField, JavaMethod
from tjvm.classes.polymorphic import polymorphic_method
from tjvm.classfile import pool
from tjvm.classfile.descriptors import java_method, java_name


async def link(caller: Caller, klass: JavaClass) -> None:
    """Make sure that a class and its supertypes are verified (JVMS 5.4.1). Comes before initialisation."""


async def resolve_class(caller: Caller, current: JavaClass, index: int) -> JavaClass:
    file = current.file
    if index == file.this_index:
        return current
    return await current.area.loaders.load(caller, current.loader, file.pool.class_name(index))


async def resolve_field(caller: Caller, current: JavaClass, index: int) -> JavaField:
    class_index, name, descriptor = current.file.pool.member(index)
    named = await resolve_class(caller, current, class_index)
    field = find_field(named, name, descriptor)
    if field is None:
        message = f"Class {named} does not have member field '{java_name(descriptor)} {name}'"
        raise JavaError("java/lang/NoSuchFieldError", message)
    return field


async def resolve_method(caller: Caller, current: JavaClass, index: int) -> JavaMethod:
    constants = current.file.pool
    class_index, name, descriptor = constants.member(index)
    named = await resolve_class(caller, current, class_index)
    if named.is_interface != (constants.tags[index] == pool.INTERFACE_METHOD):
        found, expected = ("interface", "class") if named.is_interface else ("class", "interface")
        message = f"Found {found} {named}, but {expected} was expected"
        raise JavaError("java/lang/IncompatibleClassChangeError", message)
    method = polymorphic_method(named, name, descriptor) or find_method(named, name, descriptor)
    if method is None or (name == "<init>" and method.holder is not named):
        raise JavaError("java/lang/NoSuchMethodError", f"'{java_method(named.name, name, descriptor)}'")
    return method
