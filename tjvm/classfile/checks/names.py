"""Which names and descriptors are well formed (JVMS 4.2, 4.3)."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from tjvm.classfile.errors import ClassFormatError
from tjvm.classfile.model import ClassFile

_UNQUALIFIED = r"[^.;\[/]+"
# Before Java 5, names had to be Java identifiers.
_IDENTIFIER = r"(?![0-9])[\w$]+"
_OLD_CLASS = r"(?![0-9])(?:[\w$]|/(?!/))++"


def _ascii_stand_in(character: str) -> str:
    """An ASCII character that may stand at the same places of a Java identifier."""
    if "\0" < character < "\x80":
        return character
    category = unicodedata.category(character)
    if category[0] == "L" or category in ("Nl", "Sc", "Pc"):
        return "a"
    return "0" if category in ("Nd", "Mc", "Mn", "Cf", "Cc") else "-"


class _Grammar:
    def __init__(self, field: str, method: str, class_name: str) -> None:
        field_type = rf"\[{{0,255}}(?:[ZBCSIJFD]|L{class_name};)"
        self.field_name = self.matcher(field)
        self.method_name = self.matcher(f"<init>|<clinit>|{method}")
        self.class_name = self.matcher(rf"{class_name}|(?=\[){field_type}")
        self.field_type = self.matcher(field_type)
        self.method_type = self.matcher(rf"\((?:{field_type})*+\)(?:V|{field_type})")

    def matcher(self, pattern: str) -> Callable[[str], object]:
        return re.compile(pattern).fullmatch


class _OldGrammar(_Grammar):
    def matcher(self, pattern: str) -> Callable[[str], object]:
        match = re.compile(pattern, re.ASCII).fullmatch
        return lambda text: match(text) or match("".join(map(_ascii_stand_in, text)))


@lru_cache
def _grammar(is_old: bool) -> _Grammar:
    if is_old:
        return _OldGrammar(_IDENTIFIER, _IDENTIFIER, _OLD_CLASS)
    return _Grammar(_UNQUALIFIED, r"[^.;\[/<>]+", f"{_UNQUALIFIED}(?:/{_UNQUALIFIED})*+")


class Syntax:
    """Each method raises ClassFormatError for what is not well formed in this file."""

    def __init__(self, file: ClassFile) -> None:
        self._file = file
        self._grammar = _grammar(file.major < 49)

    def class_name(self, name: str) -> None:
        if not self._grammar.class_name(name):
            raise ClassFormatError(f'Illegal class name "{name}" in class file')

    def field_name(self, name: str) -> None:
        if not self._grammar.field_name(name):
            raise ClassFormatError(f'Illegal field name "{name}" in class {self._file.name}')

    def field(self, name: str, descriptor: str) -> None:
        self.field_name(name)
        if not self._grammar.field_type(descriptor):
            raise self.illegal_descriptor("Field", name, descriptor)

    def method_type(self, name: str, descriptor: str) -> None:
        if not self._grammar.method_type(descriptor):
            raise self.illegal_descriptor("Method", name, descriptor)

    def method(self, name: str, descriptor: str) -> None:
        if not self._grammar.method_name(name):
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
