"""Checks that every constant pool entry is well formed and refers to the right kinds of entry (JVMS 4.4)."""

import re

from tjvm.classfile import pool as tag
from tjvm.classfile.checks.names import Syntax
from tjvm.classfile.errors import ClassFormatError
from tjvm.classfile.model import ClassFile

_FIRST_VERSION = {tag.METHOD_HANDLE: 51, tag.METHOD_TYPE: 51, tag.INVOKE_DYNAMIC: 51, tag.DYNAMIC: 55}
_SHORTEST_FORMS = (
    rb"(?:[\x01-\x7f]|\xc0\x80|[\xc2-\xdf][\x80-\xbf]|\xe0[\xa0-\xbf][\x80-\xbf]|[\xe1-\xef][\x80-\xbf]{2})*+"
)
_ANY_FORMS = rb"(?:[\x01-\x7f]|[\xc0-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2})*+"
_NEW_INVOKE_SPECIAL = 8
# The entries that a method handle may refer to, by reference kind (JVMS table 5.4.3.5-A).
_HANDLE_TARGETS: dict[int, tuple[int, ...]] = {
    **dict.fromkeys((1, 2, 3, 4), (tag.FIELD,)),
    **dict.fromkeys((5, _NEW_INVOKE_SPECIAL), (tag.METHOD,)),
    **dict.fromkeys((6, 7), (tag.METHOD, tag.INTERFACE_METHOD)),
    9: (tag.INTERFACE_METHOD,),
}


def check_constants(file: ClassFile, syntax: Syntax) -> None:
    pool = file.pool
    for kind in set(pool.tags):
        if kind in (tag.MODULE, tag.PACKAGE):
            raise ClassFormatError(f"Unknown constant tag {kind} in class file")
        if file.major < _FIRST_VERSION.get(kind, 0):
            raise ClassFormatError(f"Class file version does not support constant tag {kind} in class file")
    for index, kind in enumerate(pool.tags):
        if kind == tag.UTF8:
            raw = pool.raw_text(index)
            if (not raw.isascii() or 0 in raw) and not _is_modified_utf8(raw, file.major):
                raise ClassFormatError("Illegal UTF8 string in constant pool in class file")
        elif kind == tag.NAME_AND_TYPE:
            name, descriptor = pool.name_and_type(index)
            if not name or not descriptor:
                raise ClassFormatError(
                    f"Illegal zero length constant pool entry at {index} in class {file.name}"
                )
            (syntax.method if descriptor[0] == "(" else syntax.field)(name, descriptor)
        elif kind == tag.CLASS:
            syntax.class_name(pool.class_name(index))
        elif tag.FIELD <= kind <= tag.INTERFACE_METHOD:
            _check_member(file, syntax, index)
        elif kind == tag.STRING:
            pool.string(index)
        elif kind == tag.METHOD_TYPE:
            syntax.method_type("", pool.method_type(index))
        elif kind == tag.METHOD_HANDLE:
            _check_handle(file, index)
        elif kind in (tag.DYNAMIC, tag.INVOKE_DYNAMIC):
            _, name, descriptor = pool.dynamic(index)
            if descriptor.startswith("(") != (kind == tag.INVOKE_DYNAMIC):
                raise syntax.illegal_descriptor(
                    "Field" if kind == tag.DYNAMIC else "Method", name, descriptor
                )


def _is_modified_utf8(raw: bytes, major: int) -> bool:
    return re.fullmatch(_ANY_FORMS if major <= 47 else _SHORTEST_FORMS, raw) is not None


def _check_member(file: ClassFile, syntax: Syntax, index: int) -> None:
    kind = file.pool.tags[index]
    owner, name, descriptor = file.pool.member(index)
    if file.pool.tag(owner) != tag.CLASS:
        raise ClassFormatError(f"Invalid constant pool index {owner} in class file")
    if descriptor.startswith("(") == (kind == tag.FIELD):
        raise syntax.illegal_descriptor("Field" if kind == tag.FIELD else "Method", name, descriptor)
    if kind == tag.METHOD and name.startswith("<"):
        if name != "<init>":
            raise ClassFormatError(f"Bad method name at constant pool index {index} in class file")
        syntax.initializer(name, descriptor)


def _check_handle(file: ClassFile, index: int) -> None:
    kind, member = file.pool.method_handle(index)
    if kind not in _HANDLE_TARGETS:
        raise ClassFormatError(f"Bad method handle kind at constant pool index {index} in class file")
    allowed = _HANDLE_TARGETS[kind] if file.major >= 52 else _HANDLE_TARGETS[kind][:1]
    if file.pool.tag(member) not in allowed:
        raise ClassFormatError(f"Invalid constant pool index {member} in class file")
    is_constructor = file.pool.member(member)[1] == "<init>"
    if allowed[0] != tag.FIELD and is_constructor != (kind == _NEW_INVOKE_SPECIAL):
        what = "method" if is_constructor else "constructor"
        raise ClassFormatError(f"Bad {what} name at constant pool index {member} in class file")
