"""From a symbolic reference in a constant pool to a class, field or method (JVMS 5.4.3)."""

from collections.abc import Iterator
from contextlib import contextmanager

from tjvm.classes.access import check_class_access, check_member_access
from tjvm.classes.errors import JavaError
from tjvm.classes.java_class import JavaClass
from tjvm.classes.linking import link as link
from tjvm.classes.loaders import Caller
from tjvm.classes.lookup import find_field, find_method
from tjvm.classes.members import JavaField, JavaMethod
from tjvm.classes.polymorphic import polymorphic_method
from tjvm.classes.records import PoolEntry
from tjvm.classfile import pool
from tjvm.classfile.descriptors import java_method, java_name

_NO_SUCH_METHOD = "java/lang/NoSuchMethodError"


@contextmanager
def remembering_failure(current: JavaClass, key: int) -> Iterator[None]:
    """Once resolving has ended in a LinkageError, every later attempt ends in a like one.

    `key` is a pool index, or anything else that tells apart what the class resolves."""
    area = current.area
    if failure := area.failed_resolutions.get((current.address, key)):
        raise JavaError(failure[0], failure[1], area.from_root(failure[2]))
    try:
        yield
    except JavaError as error:
        if area.is_instance(error, "java/lang/LinkageError"):
            cause = error.thrown["cause"] if error.thrown else error.cause
            kept = current.keep(None if cause == error.thrown else cause)
            area.failed_resolutions.setdefault(
                (current.address, key), (error.class_name, error.message, kept)
            )
        raise


async def resolve_class(caller: Caller, current: JavaClass, index: int) -> JavaClass:
    """Many members are named through each class, so its pool entry keeps the answer."""
    area, entry = current.area, current.pool + index * PoolEntry.SIZE
    if address := PoolEntry.first.read(area.region, entry):
        return area.at(address)
    file = current.file
    if index == file.this_index:
        named = current
    elif not current.application:
        named = await area.loaders.load(caller, current.loader, file.pool.class_name(index))
    else:
        with remembering_failure(current, index):
            name = file.pool.class_name(index)
            named = current.loader.find(name) or await area.loaders.load(caller, current.loader, name)
            check_class_access(current, named)
    PoolEntry.first.write(area.region, entry, named.address)
    return named


async def resolve_field(caller: Caller, current: JavaClass, index: int) -> JavaField:
    class_index, name, descriptor = current.file.pool.member(index)
    named = await resolve_class(caller, current, class_index)
    field = find_field(named, name, descriptor)
    if field is None:
        message = f"Class {named} does not have member field '{java_name(descriptor)} {name}'"
        raise JavaError("java/lang/NoSuchFieldError", message)
    await check_use(caller, current, named, field)
    return field


async def resolve_method(caller: Caller, current: JavaClass, index: int, instruction: str = "") -> JavaMethod:
    constants = current.file.pool
    class_index, name, descriptor = constants.member(index)
    named = await resolve_class(caller, current, class_index)
    if named.is_interface != (constants.tags[index] == pool.INTERFACE_METHOD):
        found, expected = ("interface", "class") if named.is_interface else ("class", "interface")
        message = f"Found {found} {named}, but {expected} was expected"
        if instruction in ("invokestatic", "invokespecial"):
            tag = "InterfaceMethodref" if named.is_interface else "Methodref"
            message = f"Method '{java_method(named.name, name, descriptor)}' must be {tag} constant"
        raise JavaError("java/lang/IncompatibleClassChangeError", message)
    method = polymorphic_method(named, name, descriptor) or find_method(named, name, descriptor)
    if method is None:
        raise JavaError(_NO_SUCH_METHOD, f"'{java_method(named.name, name, descriptor)}'")
    await check_use(caller, current, named, method)
    if name == "<init>" and method.holder is not named:
        signature = java_method("", name, descriptor).replace(" .", " ", 1)
        raise JavaError(_NO_SUCH_METHOD, f"{named}: method '{signature}' not found")
    return method


async def check_use(
    caller: Caller, current: JavaClass, named: JavaClass, member: JavaField | JavaMethod
) -> None:
    """What comes after finding a member through `named`: access control and loader constraints."""
    if current.application and member.holder is not current:
        await check_member_access(caller, current, named, member)
        if member.holder.loader is not current.loader:
            current.area.loaders.constraints.impose_for_use(current, named, member)
