"""The constant pool (JVMS 4.4). Entries are located once and decoded when first asked for."""

from struct import Struct

from tjvm.classfile import modified_utf8
from tjvm.classfile.errors import ClassFormatError

UTF8 = 1
INTEGER = 3
FLOAT = 4
LONG = 5
DOUBLE = 6
CLASS = 7
STRING = 8
FIELD = 9
METHOD = 10
INTERFACE_METHOD = 11
NAME_AND_TYPE = 12
METHOD_HANDLE = 15
METHOD_TYPE = 16
DYNAMIC = 17
INVOKE_DYNAMIC = 18
MODULE = 19
PACKAGE = 20

_two_indexes = Struct(">HH").unpack_from
_NUMBERS = {INTEGER: Struct(">i"), FLOAT: Struct(">f"), LONG: Struct(">q"), DOUBLE: Struct(">d")}


class ConstantPool:
    """Every accessor raises ClassFormatError for an index that does not hold the right kind of entry."""

    __slots__ = ("_members", "_texts", "data", "offsets", "tags")

    def __init__(self, data: bytes, tags: bytes, offsets: list[int]) -> None:
        self.data = data
        self.tags = tags
        self.offsets = offsets  # where each entry's body starts, just after its tag
        self._texts: dict[int, str] = {}
        self._members: dict[int, tuple[int, str, str]] = {}

    def __len__(self) -> int:
        return len(self.tags)

    def tag(self, index: int) -> int:
        """Like `tags[index]`, but 0 for an index past the end."""
        return self.tags[index] if index < len(self.tags) else 0

    def _body(self, index: int, *expected: int) -> int:
        tags = self.tags
        if index >= len(tags) or tags[index] not in expected:
            raise ClassFormatError(f"Invalid constant pool index {index} in class file")
        return self.offsets[index]

    def raw_text(self, index: int) -> bytes:
        at, data = self._body(index, UTF8), self.data
        return data[at + 2 : at + 2 + (data[at] << 8 | data[at + 1])]

    def text(self, index: int) -> str:
        text = self._texts.get(index)
        if text is None:
            raw = self.raw_text(index)
            text = self._texts[index] = raw.decode() if raw.isascii() else modified_utf8.decode(raw)
        return text

    def _named_by(self, index: int, tag: int) -> str:
        at, data = self._body(index, tag), self.data
        return self.text(data[at] << 8 | data[at + 1])

    def class_name(self, index: int) -> str:
        return self._named_by(index, CLASS)

    def string(self, index: int) -> str:
        return self._named_by(index, STRING)

    def method_type(self, index: int) -> str:
        return self._named_by(index, METHOD_TYPE)

    def number(self, index: int) -> int | float:
        at = self._body(index, *_NUMBERS)
        value: int | float = _NUMBERS[self.tags[index]].unpack_from(self.data, at)[0]
        return value

    def bits(self, index: int) -> int:
        at = self._body(index, *_NUMBERS)
        return int.from_bytes(self.data[at : at + _NUMBERS[self.tags[index]].size], "big")

    def name_and_type(self, index: int) -> tuple[str, str]:
        name, descriptor = _two_indexes(self.data, self._body(index, NAME_AND_TYPE))
        return self.text(name), self.text(descriptor)

    def member(self, index: int) -> tuple[int, str, str]:
        """A field or method reference: (class index, name, descriptor)."""
        member = self._members.get(index)
        if member is None:
            owner, signature = _two_indexes(self.data, self._body(index, METHOD, FIELD, INTERFACE_METHOD))
            member = self._members[index] = (owner, *self.name_and_type(signature))
        return member

    def method_handle(self, index: int) -> tuple[int, int]:
        """(reference kind, member index)."""
        at, data = self._body(index, METHOD_HANDLE), self.data
        return data[at], data[at + 1] << 8 | data[at + 2]

    def dynamic(self, index: int) -> tuple[int, str, str]:
        """A dynamic constant or call site: (bootstrap method index, name, descriptor)."""
        bootstrap, signature = _two_indexes(self.data, self._body(index, INVOKE_DYNAMIC, DYNAMIC))
        name, descriptor = self.name_and_type(signature)
        return bootstrap, name, descriptor
