"""Which names and descriptors are well formed (JVMS 4.2, 4.3)."""

import re
from functools import lru_cache

from tjvm.classfile.errors import ClassFormatError
from tjvm.classfile.model import ClassFile

_UNQUALIFIED = r"[^.;\[/]+"
# Before Java 5, names had to be Java identifiers. Characters outside ASCII are given the benefit of doubt.
_IDENTIFIER = r"[A-Za-z_$\x00\x80-\U0010ffff][A-Za-z0-9_$\x00-\x08\x0e-\x1b\x7f-\U0010ffff]*"
_OLD_CLASS = r"(?![0-9])(?:/?[A-Za-z0-9_$\x00-\x08\x0e-\x1b\x7f-\U0010ffff]|/(?!/))+"


class _Grammar:
    def __init__(self, field: str, method: str, class_name: str) -> None:
        field_type = rf"\[{{0,255}}(?:[ZBCSIJFD]|L{class_name};)"
        self.field_name = re.compile(field).fullmatch
        self.method_name = re.compile(f"<init>|<clinit>|{method}").fullmatch
        self.class_name = re.compile(rf"{class_name}|(?=\[){field_type}").fullmatch
        self.field_type = re.compile(field_type).fullmatch
        self.method_type = re.compile(rf"\((?:{field_type})*+\)(?:V|{field_type})").fullmatch


@lru_cache
def _grammar(is_old: bool) -> _Grammar:
    if is_old:
        return _Grammar(_IDENTIFIER, _IDENTIFIER, _OLD_CLASS)
    return _Grammar(_UNQUALIFIED, r"[^.;\[/<>]+", f"{_UNQUALIFIED}(?:/{_UNQUALIFIED})*+")


class Syntax:
    """Each method raises ClassFormatError for what is not well formed in this file."""

    def __init__(self, file: ClassFile, any_names: bool) -> None:
        self._file = file
        self._any_names = any_names
        self._grammar = _grammar(file.major < 49 and not any_names)

    def class_name(self, name: str) -> None:
        if not self._grammar.class_name(name):
            raise ClassFormatError(f'Illegal class name "{name}" in class file')

    def field_name(self, name: str) -> None:
        if not (self._any_names or self._grammar.field_name(name)):
            raise ClassFormatError(f'Illegal field name "{name}" in class {self._file.name}')

    def field(self, name: str, descriptor: str) -> None:
        self.field_name(name)
        if not self._grammar.field_type(descriptor):
            raise self.illegal_descriptor("Field", name, descriptor)

    def method_type(self, name: str, descriptor: str) -> None:
        if not self._grammar.method_type(descriptor):
            raise self.illegal_descriptor("Method", name, descriptor)

    def method(self, name: str, descriptor: str) -> None:
        if not (self._any_names or self._grammar.method_name(name)):
            raise ClassFormatError(f'Illegal method name "{name}" in class {self._file.name}')
        self.method_type(name, descriptor)

    def initializer(self, name: str, descriptor: str) -> None:
        """What a method whose name starts with `<` may take and return."""
        takes_nothing = name == "<clinit>" and self._file.major >= 51
        if descriptor[-1] != "V" or (takes_nothing and descriptor != "()V"):
            raise self.illegal_descriptor("Method", name, descriptor)

    def illegal_descriptor(self, kind: str, name: str, descriptor: str) -> ClassFormatError:
        return ClassFormatError(
            f'{kind} "{name}" in class {self._file.name} has illegal signature "{descriptor}"'
        )
