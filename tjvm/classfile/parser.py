"""Bytes to a ClassFile (JVMS 4.1). This finds the structure; `check_format` judges what is in it."""

import struct
from collections.abc import Callable

from tjvm.classfile import flags
from tjvm.classfile import pool as tag
from tjvm.classfile.attributes import TRUNCATED, index_table, read_attributes
from tjvm.classfile.errors import ClassFormatError, UnsupportedClassVersionError
from tjvm.classfile.model import FIRST_VERSION, ClassFile, FieldInfo, MethodInfo
from tjvm.classfile.pool import ConstantPool

MAGIC = 0xCAFEBABE
OLDEST_VERSION = 45
NEWEST_VERSION = 69
PREVIEW_MINOR = 0xFFFF
LARGEST_FILE = 64 << 20  # the largest in the JDK is under 1 MiB

_ONE_SLOT_SIZE = {
    **dict.fromkeys((tag.CLASS, tag.STRING, tag.METHOD_TYPE, tag.MODULE, tag.PACKAGE), 3),
    tag.METHOD_HANDLE: 4,
    **dict.fromkeys((tag.INTEGER, tag.FLOAT, tag.FIELD, tag.METHOD, tag.INTERFACE_METHOD), 5),
    **dict.fromkeys((tag.NAME_AND_TYPE, tag.DYNAMIC, tag.INVOKE_DYNAMIC), 5),
}
_member_header = struct.Struct(">4H").unpack_from
_attribute_length = struct.Struct(">2xI").unpack_from


def parse(data: bytes, name: str = "<Unknown>") -> ClassFile:
    """`name` is the name that the class was asked for by; it only shows in messages."""
    try:
        return _parse(data, name)
    except struct.error, IndexError:
        raise ClassFormatError(TRUNCATED) from None
    except ClassFormatError as error:
        raise error.naming(name) from None


def _parse(data: bytes, name: str) -> ClassFile:
    if len(data) > LARGEST_FILE:
        raise ClassFormatError(f"Class file {name} is larger than the limit of {LARGEST_FILE >> 20} MiB")
    file = ClassFile()
    file.data = data
    magic, file.minor, file.major = struct.unpack_from(">IHH", data)
    if magic != MAGIC:
        raise ClassFormatError(f"Incompatible magic value {magic} in class file")
    _check_version(name, file.major, file.minor)
    pool, at = _read_pool(data)
    file.pool = pool
    file.access, file.this_index, super_index = struct.unpack_from(">HHH", data, at)
    interfaces = index_table(data, at + 6)
    if pool.tag(file.this_index) != tag.CLASS:
        raise ClassFormatError(f"Invalid this class index {file.this_index} in constant pool in class file")
    if super_index and pool.tag(super_index) != tag.CLASS:
        raise ClassFormatError(f"Invalid superclass index {super_index} in class file")
    file.name = pool.class_name(file.this_index)
    file.super_name = pool.class_name(super_index) if super_index else None
    file.interfaces = [pool.class_name(index) for index in interfaces]
    file.fields, at = _read_members(FieldInfo, pool, at + 8 + 2 * len(interfaces))
    file.methods, at = _read_members(MethodInfo, pool, at)
    found, at = read_attributes(data, at, pool)
    file.attribute_list = [each for each in found if file.major >= FIRST_VERSION.get(each[0], 0)]
    file.attributes = dict(file.attribute_list)
    if at != len(data):
        raise ClassFormatError("Extra bytes at the end of class file")
    _normalize_flags(file)
    return file


def _normalize_flags(file: ClassFile) -> None:
    """Supply the flags that old compilers left out, and drop those that mean nothing (JVMS 4.1, 4.6)."""
    if file.access & flags.INTERFACE and file.major < 50:
        file.access |= flags.ABSTRACT
    for method in file.methods:
        if method.name == "<clinit>":
            method.access = method.access & (flags.STATIC | flags.STRICT) if file.major > 50 else flags.STATIC


def _check_version(name: str, major: int, minor: int) -> None:
    version = f"class file version {major}.{minor}"
    if major < OLDEST_VERSION:
        problem = f"({version}) was compiled with an invalid major version"
    elif major > NEWEST_VERSION:
        problem = (
            f"has been compiled by a more recent version of the Java Runtime ({version}), "
            f"this version of the Java Runtime only recognizes class file versions up to {NEWEST_VERSION}.0"
        )
    elif major < 56 or minor == 0 or (major, minor) == (NEWEST_VERSION, PREVIEW_MINOR):
        return
    elif minor == PREVIEW_MINOR:
        problem = (
            f"({version}) was compiled with preview features that are unsupported. "
            "This version of the Java Runtime only recognizes preview features for "
            f"class file version {NEWEST_VERSION}.{PREVIEW_MINOR}"
        )
    else:
        problem = f"({version}) was compiled with an invalid non-zero minor version"
    raise UnsupportedClassVersionError(f"{name} {problem}")


def _read_pool(data: bytes) -> tuple[ConstantPool, int]:
    count = data[8] << 8 | data[9]
    if count == 0:
        raise ClassFormatError("Illegal constant pool size 0 in class file")
    tags, offsets = bytearray(count), [0] * count
    at, sizes = 10, _ONE_SLOT_SIZE
    indexes = iter(range(1, count))
    for index in indexes:
        kind = tags[index] = data[at]
        offsets[index] = at + 1
        if kind == 1:  # UTF8, as a literal because most entries are
            at += 3 + (data[at + 1] << 8 | data[at + 2])
        elif kind in sizes:
            at += sizes[kind]
        elif kind in (tag.LONG, tag.DOUBLE):
            at += 9
            if next(indexes, None) is None:
                raise ClassFormatError(f"Invalid constant pool entry {index} in class file")
        else:
            raise ClassFormatError(f"Unknown constant tag {kind} in class file")
    return ConstantPool(data, bytes(tags), offsets), at


def _read_members[M](
    make: Callable[[int, str, str, ConstantPool, bytes, int], M], pool: ConstantPool, at: int
) -> tuple[list[M], int]:
    data, text, members = pool.data, pool.text, []
    count = data[at] << 8 | data[at + 1]
    at += 2
    for _ in range(count):
        access, name, descriptor, attributes = _member_header(data, at)
        members.append(make(access, text(name), text(descriptor), pool, data, at + 6))
        at += 8
        for _ in range(attributes):
            at += 6 + _attribute_length(data, at)[0]
    return members, at
