"""Record layouts, declared once for both sides.

On the class, a field is its staged accessor: `Method.code.load(address)`.
On an instance, it reads and writes the region at once: `method.code`.
"""

import ctypes
import functools
import mmap
from collections.abc import Callable
from struct import Struct
from typing import TYPE_CHECKING, Any, ClassVar, Self, overload

from tjvm.codegen import memory
from tjvm.codegen.builder import current
from tjvm.codegen.values import BITS, I8, I16, I32, I64, Operand, Value, const

_VIEWS = "BHiIq"  # the formats of Views.integers


class Views:
    """A mapping seen as arrays of each primitive type. Index them with `address // size`."""

    def __init__(self, mapping: mmap.mmap) -> None:
        self.bytes = memoryview(mapping)
        self.i8, self.i16, self.u16 = self.bytes.cast("b"), self.bytes.cast("h"), self.bytes.cast("H")
        self.i32, self.u32, self.i64 = self.bytes.cast("i"), self.bytes.cast("I"), self.bytes.cast("q")
        self.f32, self.f64 = self.bytes.cast("f"), self.bytes.cast("d")
        self.integers = (self.bytes, self.u16, self.i32, self.u32, self.i64)


class Record:
    """Fields follow one another in declaration order, after those of the base record."""

    __slots__ = ("address", "views")
    SIZE: ClassVar[int] = 0
    ALIGNMENT: ClassVar[int] = 1

    def __init_subclass__(cls) -> None:
        for name, field in vars(cls).copy().items():
            if isinstance(field, Field):
                field.place(cls.SIZE + -cls.SIZE % field.size, f"{cls.__name__}.{name}")
                cls.SIZE = field.offset + field.size * field.count
                cls.ALIGNMENT = max(cls.ALIGNMENT, field.size)
        cls.SIZE += -cls.SIZE % cls.ALIGNMENT

    def __init__(self, views: Views, address: int) -> None:
        self.views = views
        self.address = address

    @classmethod
    def packer(cls, *fields: Field) -> Callable[..., bytes]:
        """Makes a whole record's bytes at once, from values for these fields, which must be in order."""
        formats, end = [], 0
        for field in fields:
            formats.append(f"{field.offset - end}x{field.FORMAT}")
            end = field.offset + field.size
        return Struct(f"={''.join(formats)}{cls.SIZE - end}x").pack

    @classmethod
    @functools.cache
    def overlay(cls) -> type[Self]:
        """A class with the same fields, for an instance that every trap uses."""
        fields = [each for base in cls.__mro__[::-1] for each in vars(base).items()]
        layout, end = list[tuple[str, Any]](), 0
        for name, field in fields:
            if isinstance(field, Field):
                layout += (f"_before_{name}", ctypes.c_byte * (field.offset - end)), (name, field.C_TYPE)
                end = field.offset + field.size
        return type(cls.__name__, (_Overlay,), {"_fields_": layout, "__slots__": ()})


class _Overlay(ctypes.Structure):
    """Slower to make than a Record, but ctypes reads and writes its fields four times as fast."""

    __slots__ = ("address", "views")
    __hash__ = object.__hash__

    def __new__(cls, views: Views, address: int, *_: object) -> Self:
        return cls.from_buffer(views.bytes, address)

    def __init__(self, views: Views, address: int) -> None:
        self.views = views
        self.address = address


class Field(property):
    """An integer of a record. Staged, it is `STAGED` wide whatever its stored size."""

    STORED: ClassVar[str]
    STAGED: ClassVar[str]
    FORMAT: ClassVar[str]
    C_TYPE: ClassVar[type]
    read: Callable[[Views, int], int]
    write: Callable[[Views, int, int], None]
    offset: int
    name: str
    alias: str | None

    def __init__(self, count: int = 1, *, private: bool = True, constant: bool = False) -> None:
        """`count` makes it the first of an array. A `private` field is never reached by an access under
        another alias. A `constant` one never changes once it is set, so compiled code may fold it."""
        self.size = BITS[self.STORED] // 8
        self.count, self.private, self.constant = count, private, constant

    def at(self, record: Operand) -> Value:
        return const(record) + self.offset

    def load(self, record: Operand, order: str = memory.PLAIN) -> Value:
        if self.constant and (known := current().recall(self, const(record))) is not None:
            return known
        return self.fetch(record, order)

    def fetch(self, record: Operand, order: str = memory.PLAIN) -> Value:
        return memory.load(self.STORED, self.at(record), self.alias, order).unsigned(self.STAGED)

    def store(self, record: Operand, value: Operand, order: str = memory.PLAIN) -> None:
        memory.store(self.at(record), const(value, self.STORED).to(self.STORED), self.alias, order)

    def add(self, record: Operand, amount: Operand) -> None:
        self.store(record, self.load(record) + amount)

    def place(self, offset: int, name: str) -> None:
        """Python's accessors are on every trap's path, so each is one function with nothing to look up."""
        self.offset, self.name, self.alias = offset, name, name if self.private else None
        view, shift = _VIEWS.index(self.FORMAT), self.size.bit_length() - 1

        def read(views: Views, record: int) -> int:
            return views.integers[view][record + offset >> shift]

        def write(views: Views, record: int, value: int) -> None:
            views.integers[view][record + offset >> shift] = value

        def get(record: Record) -> int:
            return record.views.integers[view][record.address + offset >> shift]

        def put(record: Record, value: int) -> None:
            record.views.integers[view][record.address + offset >> shift] = value

        self.read, self.write = read, write
        property.__init__(self, get, put, doc=name)

    if TYPE_CHECKING:

        @overload  # type: ignore[override]
        def __get__(self, record: None, owner: type) -> Self: ...
        @overload
        def __get__(self, record: Record, owner: type) -> int: ...
        def __get__(self, record: Record | None, owner: type) -> Self | int: ...
        def __set__(self, record: Record, value: int) -> None: ...


class Byte(Field):
    STORED, STAGED, FORMAT, C_TYPE = I8, I32, "B", ctypes.c_uint8


class Short(Field):
    STORED, STAGED, FORMAT, C_TYPE = I16, I32, "H", ctypes.c_uint16


class Int(Field):
    STORED, STAGED, FORMAT, C_TYPE = I32, I32, "i", ctypes.c_int32


class Offset(Field):
    """An address in the region's first 4 GB, or a size: stored narrow, staged ready to add."""

    STORED, STAGED, FORMAT, C_TYPE = I32, I64, "I", ctypes.c_uint32


class Reference(Offset):
    """A compressed reference to a Java object."""

    STAGED = I32


class Long(Field):
    STORED, STAGED, FORMAT, C_TYPE = I64, I64, "q", ctypes.c_int64
