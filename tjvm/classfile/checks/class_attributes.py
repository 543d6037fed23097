"""Checks the attributes of the class itself (JVMS 4.7)."""

from tjvm.classfile import flags
from tjvm.classfile import pool as tag
from tjvm.classfile.attributes import rows, u2
from tjvm.classfile.checks.modifiers import check_class_modifiers
from tjvm.classfile.checks.names import Syntax
from tjvm.classfile.checks.shared_attributes import (
    ANNOTATIONS,
    check_class_list,
    check_entry,
    check_index,
    check_length,
    check_shared,
)
from tjvm.classfile.errors import ClassFormatError, NoClassDefFoundError
from tjvm.classfile.model import FIRST_VERSION, ClassFile

_ONCE_PER_CLASS = ANNOTATIONS | {"InnerClasses", "SourceDebugExtension", "SourceFile", *FIRST_VERSION}
_LOADABLE = (
    *(tag.INTEGER, tag.FLOAT, tag.LONG, tag.DOUBLE, tag.STRING),
    *(tag.CLASS, tag.METHOD_HANDLE, tag.METHOD_TYPE, tag.DYNAMIC),
)
_INNER_CLASS_FLAGS = 0x763F


def check_class_attributes(file: ClassFile, syntax: Syntax) -> None:
    check_shared(file, file.attribute_list, _ONCE_PER_CLASS)
    for name, body in file.attributes.items():
        if name == "SourceFile":
            check_index(file, name, body, tag.UTF8)
        elif name == "NestHost":
            check_index(file, name, body, tag.CLASS)
        elif name in ("NestMembers", "PermittedSubclasses"):
            check_class_list(file, name, body)
        elif name == "EnclosingMethod":
            check_length(name, body, 4)
            check_entry(file, name, u2(body), tag.CLASS)
            if u2(body, 2):
                check_entry(file, name, u2(body, 2), tag.NAME_AND_TYPE)
        elif name == "InnerClasses":
            _check_inner_classes(file, body)
        elif name == "BootstrapMethods":
            _check_bootstrap_methods(file, body)
        elif name == "Record":
            _check_record(file, syntax, body)
    if "NestHost" in file.attributes and "NestMembers" in file.attributes:
        raise ClassFormatError("Conflicting NestHost and NestMembers attributes in class file")
    if "PermittedSubclasses" in file.attributes and file.access & flags.FINAL:
        raise ClassFormatError(f"PermittedSubclasses attribute in final class file {file.name}")
    _check_bootstrap_uses(file)


def _check_inner_classes(file: ClassFile, body: bytes) -> None:
    entries = rows(body, 4)
    for inner, outer, name, access in entries:
        check_entry(file, "InnerClasses", inner, tag.CLASS)
        if outer and file.pool.class_name(outer).startswith("["):
            raise ClassFormatError("Outer class is an array class in class file")
        if name:
            check_entry(file, "InnerClasses", name, tag.UTF8)
        if inner == outer:
            raise ClassFormatError("Class is both outer and inner class in class file")
        if access & flags.MODULE and file.major >= 53:
            raise NoClassDefFoundError(f"{file.name} is not a class because access_flag ACC_MODULE is set")
        check_class_modifiers(file, access)
    if file.major >= 49:
        check_length("InnerClasses", body, 2 + 8 * len(entries))
        if len({(*entry[:3], entry[3] & _INNER_CLASS_FLAGS) for entry in entries}) < len(entries):
            raise ClassFormatError("Duplicate entry in InnerClasses attribute in class file")


def _check_bootstrap_methods(file: ClassFile, body: bytes) -> None:
    check_length("BootstrapMethods", body, 2 + sum(4 + 2 * len(each[1]) for each in file.bootstrap_methods))
    for handle, arguments in file.bootstrap_methods:
        check_entry(file, "BootstrapMethods", handle, tag.METHOD_HANDLE)
        for argument in arguments:
            check_entry(file, "BootstrapMethods", argument, *_LOADABLE)


def _check_bootstrap_uses(file: ClassFile) -> None:
    tags = file.pool.tags
    for kind in (tag.DYNAMIC, tag.INVOKE_DYNAMIC):
        index = 0
        while (index := tags.find(kind, index + 1)) > 0:
            if file.pool.dynamic(index)[0] >= len(file.bootstrap_methods):
                raise ClassFormatError("Missing or short BootstrapMethods attribute in class file")


def _check_record(file: ClassFile, syntax: Syntax, body: bytes) -> None:
    size = 2
    for component in file.record_components or ():
        syntax.field(component.name, component.descriptor)
        attributes = component.attribute_list()
        known = [each for each in attributes if each[0] not in ("Synthetic", "Deprecated")]
        check_shared(file, known, ANNOTATIONS | {"Signature"})
        size += 6 + sum(6 + len(content) for _, content in attributes)
    check_length("Record", body, size)
