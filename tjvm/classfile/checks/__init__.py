"""The format and metadata checks (JVMS 4.8): whatever can be judged from one class file, but its bytecode.

Where HotSpot is laxer or stricter than the specification, these follow HotSpot.
"""

from tjvm.classfile import flags
from tjvm.classfile.checks.class_attributes import check_class_attributes
from tjvm.classfile.checks.constants import check_constants
from tjvm.classfile.checks.members import check_fields, check_methods
from tjvm.classfile.checks.modifiers import check_class_modifiers
from tjvm.classfile.checks.names import Syntax
from tjvm.classfile.errors import ClassFormatError, NoClassDefFoundError
from tjvm.classfile.model import ClassFile


def check_format(file: ClassFile) -> None:
    """Raises ClassFileError."""
    if file.access & flags.MODULE and file.major >= 53:
        raise NoClassDefFoundError(f"{file.name} is not a class because access_flag ACC_MODULE is set")
    syntax = Syntax(file)
    try:
        check_constants(file, syntax)
        check_class_modifiers(file, file.access)
        _check_hierarchy(file)
        check_fields(file, syntax)
        check_methods(file, syntax)
        check_class_attributes(file, syntax)
    except ClassFormatError as error:
        raise error.naming(file.name) from None


def _check_hierarchy(file: ClassFile) -> None:
    if file.name.startswith("["):
        raise ClassFormatError("Bad class name in class file")
    if file.super_name is None:
        if file.name != "java/lang/Object":
            raise ClassFormatError("Invalid superclass index 0 in class file")
    elif file.super_name.startswith("["):
        raise ClassFormatError("Bad superclass name in class file")
    elif file.access & flags.INTERFACE and file.super_name != "java/lang/Object":
        raise ClassFormatError("Interfaces must have java.lang.Object as superclass in class file")
    seen = set()
    for name in file.interfaces:
        if name.startswith("["):
            raise ClassFormatError("Bad interface name in class file")
        if name in seen:
            raise ClassFormatError(f'Duplicate interface name "{name}" in class file')
        seen.add(name)
