"""Reading the counted tables that attributes are made of (JVMS 4.7)."""

from struct import Struct, unpack_from

from tjvm.classfile.errors import ClassFormatError
from tjvm.classfile.pool import ConstantPool

TRUNCATED = "Truncated class file"
_header = Struct(">HI").unpack_from


def u2(data: bytes, at: int = 0) -> int:
    if at + 2 > len(data):
        raise ClassFormatError(TRUNCATED)
    return data[at] << 8 | data[at + 1]


def index_table(data: bytes, at: int = 0, width: int = 1) -> tuple[int, ...]:
    """A 16-bit count of rows, then `width` 16-bit values for each row."""
    count = u2(data, at) * width
    if at + 2 + 2 * count > len(data):
        raise ClassFormatError(TRUNCATED)
    return unpack_from(f">{count}H", data, at + 2)


def rows(data: bytes, width: int, at: int = 0) -> list[tuple[int, ...]]:
    values = index_table(data, at, width)
    return [values[start : start + width] for start in range(0, len(values), width)]


def read_attributes(data: bytes, at: int, pool: ConstantPool) -> tuple[list[tuple[str, bytes]], int]:
    """The attribute table at `at`, in order and with repeats, and the offset just past it."""
    found = []
    count, size = u2(data, at), len(data)
    at += 2
    for _ in range(count):
        if at + 6 > size:
            raise ClassFormatError(TRUNCATED)
        name, length = _header(data, at)
        at += 6 + length
        if at > size:
            raise ClassFormatError(TRUNCATED)
        found.append((pool.text(name), data[at - length : at]))
    return found, at


def annotation_types(data: bytes, pool: ConstantPool) -> set[str]:
    """The annotations' descriptors. Damage ends the list: only reflection reports malformed annotations."""
    found: set[str] = set()
    try:
        at = 2
        for _ in range(u2(data)):
            found.add(pool.text(u2(data, at)))
            at = _skip_annotation(data, at)
    except ClassFormatError, IndexError, RecursionError:
        pass
    return found


def _skip_annotation(data: bytes, at: int) -> int:
    pairs = u2(data, at + 2)
    at += 4
    for _ in range(pairs):
        at = _skip_element(data, at + 2)
    return at


def _skip_element(data: bytes, at: int) -> int:
    tag = chr(data[at])
    if tag == "@":
        return _skip_annotation(data, at + 1)
    if tag == "[":
        count = u2(data, at + 1)
        at += 3
        for _ in range(count):
            at = _skip_element(data, at)
        return at
    return at + (5 if tag == "e" else 3)
