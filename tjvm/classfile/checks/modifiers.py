"""Which access flags may go together (JVMS 4.1, 4.5, 4.6)."""

from functools import lru_cache

from tjvm.classfile.errors import ClassFormatError
from tjvm.classfile.flags import (
    ABSTRACT,
    ANNOTATION,
    BRIDGE,
    ENUM,
    FINAL,
    INTERFACE,
    NATIVE,
    PRIVATE,
    PROTECTED,
    PUBLIC,
    STATIC,
    STRICT,
    SUPER,
    SYNCHRONIZED,
    TRANSIENT,
    VOLATILE,
)
from tjvm.classfile.model import ClassFile, MethodInfo


def _has_one_visibility(access: int) -> bool:
    return (access & (PUBLIC | PRIVATE | PROTECTED)).bit_count() <= 1


def check_class_modifiers(file: ClassFile, access: int) -> None:
    is_modern = file.major >= 49
    if access & INTERFACE:
        is_abstract = access & ABSTRACT or file.major < 50
        is_legal = is_abstract and not access & (FINAL | (SUPER | ENUM) * is_modern)
    else:
        is_legal = not (access & ABSTRACT and access & FINAL) and not access & ANNOTATION * is_modern
    if not is_legal:
        raise ClassFormatError(f"Illegal class modifiers in class {file.name}: 0x{access:X}")


def check_field_modifiers(file: ClassFile, access: int) -> None:
    if file.access & INTERFACE:
        required = PUBLIC | STATIC | FINAL
        forbidden = PRIVATE | PROTECTED | VOLATILE | TRANSIENT | ENUM * (file.major >= 49)
        is_legal = access & (required | forbidden) == required
    else:
        is_legal = _has_one_visibility(access) and not (access & FINAL and access & VOLATILE)
    if not is_legal:
        raise ClassFormatError(f"Illegal field modifiers in class {file.name}: 0x{access:X}")


def check_method_modifiers(file: ClassFile, method: MethodInfo) -> None:
    in_interface, is_constructor = bool(file.access & INTERFACE), method.name == "<init>"
    if method.name == "<clinit>":
        if not method.access & STATIC:
            raise ClassFormatError("Method <clinit> is not static in class file")
    elif in_interface and is_constructor:
        raise ClassFormatError(f"Interface cannot have a method named <init>, class file {file.name}")
    elif not _is_legal_for_method(method.access, file.major, in_interface, is_constructor):
        raise ClassFormatError(
            f"Method {method.name} in class {file.name} has illegal modifiers: 0x{method.access:X}"
        )


@lru_cache(maxsize=1024)
def _is_legal_for_method(access: int, major: int, in_interface: bool, is_constructor: bool) -> bool:
    is_modern = major >= 49
    never_abstract = STATIC | FINAL | NATIVE | (SYNCHRONIZED | STRICT * (major < 61)) * is_modern
    if in_interface and major < 52:
        forbidden = never_abstract | (PRIVATE | PROTECTED) * is_modern
        return access & (PUBLIC | ABSTRACT | forbidden) == PUBLIC | ABSTRACT
    if in_interface and (
        access & (PROTECTED | FINAL | NATIVE | SYNCHRONIZED) or not access & (PUBLIC | PRIVATE)
    ):
        return False
    if is_constructor and access & (STATIC | FINAL | SYNCHRONIZED | NATIVE | ABSTRACT | BRIDGE * is_modern):
        return False
    return _has_one_visibility(access) and not (access & ABSTRACT and access & (never_abstract | PRIVATE))
