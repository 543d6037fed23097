"""jdk.internal.reflect.ConstantPool, which annotations are read through. Its handle is the Class object."""

from collections.abc import Callable
from struct import unpack_from
from typing import TYPE_CHECKING

from tjvm.classes.errors import JavaError
from tjvm.classes.resolution import resolve_class, resolve_field, resolve_method
from tjvm.classfile import pool
from tjvm.natives import reflection
from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.classes.java_class import JavaClass
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread

_METHODS = pool.METHOD, pool.INTERFACE_METHOD
_MEMBERS = pool.FIELD, *_METHODS


def _checked(klass: JavaClass, index: int, *tags: int) -> pool.ConstantPool:
    constants = klass.file.pool
    if not 0 < index < len(constants):
        raise JavaError("java/lang/IllegalArgumentException", "Constant pool index out of bounds")
    if tags and constants.tags[index] not in tags:
        raise JavaError("java/lang/IllegalArgumentException", "Wrong type at constant pool index")
    return constants


@native("getSize0")
def get_size(thread: JavaThread, this: JavaObject, klass: JavaClass) -> int:
    return len(klass.file.pool)


@native("getTagAt0")
def get_tag(thread: JavaThread, this: JavaObject, klass: JavaClass, index: int) -> int:
    return _checked(klass, index).tags[index]


def _number_reader(tag: int) -> Callable[..., float]:
    def get_number(thread: JavaThread, this: JavaObject, klass: JavaClass, index: int) -> float:
        return _checked(klass, index, tag).number(index)

    return get_number


for _name, _tag in {
    "Int": pool.INTEGER,
    "Long": pool.LONG,
    "Float": pool.FLOAT,
    "Double": pool.DOUBLE,
}.items():
    native(f"get{_name}At0")(_number_reader(_tag))


@native("getUTF8At0")
def get_text(thread: JavaThread, this: JavaObject, klass: JavaClass, index: int) -> str:
    return _checked(klass, index, pool.UTF8).text(index)


@native("getStringAt0")
def get_string(thread: JavaThread, this: JavaObject, klass: JavaClass, index: int) -> JavaObject:
    return klass.area.strings.literal(_checked(klass, index, pool.STRING).string(index))


@native("getClassAt0")
async def get_class(thread: JavaThread, this: JavaObject, klass: JavaClass, index: int) -> JavaClass:
    _checked(klass, index, pool.CLASS)
    return await resolve_class(thread, klass, index)


@native("getClassAtIfLoaded0")
def get_loaded_class(thread: JavaThread, this: JavaObject, klass: JavaClass, index: int) -> JavaClass | None:
    return klass.loader.find(_checked(klass, index, pool.CLASS).class_name(index))


@native("getClassRefIndexAt0")
def get_class_index(thread: JavaThread, this: JavaObject, klass: JavaClass, index: int) -> int:
    return _checked(klass, index, *_MEMBERS).member(index)[0]


@native("getMethodAt0")
async def get_method(thread: JavaThread, this: JavaObject, klass: JavaClass, index: int) -> JavaObject:
    _checked(klass, index, *_METHODS)
    return await reflection.new_executable(thread, await resolve_method(thread, klass, index))


@native("getFieldAt0")
async def get_field(thread: JavaThread, this: JavaObject, klass: JavaClass, index: int) -> JavaObject:
    _checked(klass, index, pool.FIELD)
    return await reflection.new_field(thread, await resolve_field(thread, klass, index))


@native("getMethodAtIfLoaded0", "getFieldAtIfLoaded0")
async def get_loaded_member(
    thread: JavaThread, this: JavaObject, klass: JavaClass, index: int
) -> JavaObject | None:
    if get_loaded_class(thread, this, klass, get_class_index(thread, this, klass, index)) is None:
        return None
    get = get_field if klass.file.pool.tags[index] == pool.FIELD else get_method
    return await get(thread, this, klass, index)


@native("getMemberRefInfoAt0")
def get_member_info(thread: JavaThread, this: JavaObject, klass: JavaClass, index: int) -> list[str]:
    constants = _checked(klass, index, *_MEMBERS)
    owner, name, descriptor = constants.member(index)
    return [constants.class_name(owner), name, descriptor]


@native("getNameAndTypeRefIndexAt0")
def get_name_and_type_index(thread: JavaThread, this: JavaObject, klass: JavaClass, index: int) -> int:
    constants = _checked(klass, index, pool.INVOKE_DYNAMIC, *_MEMBERS)
    return int(unpack_from(">HH", constants.data, constants.offsets[index])[1])


@native("getNameAndTypeRefInfoAt0")
def get_name_and_type(thread: JavaThread, this: JavaObject, klass: JavaClass, index: int) -> list[str]:
    return list(_checked(klass, index, pool.NAME_AND_TYPE).name_and_type(index))
