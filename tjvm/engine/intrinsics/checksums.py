"""Checksums, which streams ask for too often to trap."""

from tjvm.codegen import memory
from tjvm.codegen.builder import current
from tjvm.codegen.flow import Variable, each
from tjvm.codegen.routines import routine
from tjvm.codegen.values import I8, I32, I64, Value, computed, const
from tjvm.engine.intrinsics.bulk import span
from tjvm.engine.intrinsics.table import intrinsic
from tjvm.engine.machine import READ, Machine
from tjvm.heap.kinds import BYTE

_POLYNOMIAL = 0xEDB88320
_STRIDE = 16
_ADLER_MODULUS = 65521


def _remainders() -> list[int]:
    """256 for each number of zero bytes, below _STRIDE, that may follow a byte."""
    table = list(range(256))
    for _ in range(8):
        table = [remainder >> 1 ^ _POLYNOMIAL * (remainder & 1) for remainder in table]
    for index in range(256 * (_STRIDE - 1)):
        table.append(table[index] >> 8 ^ table[table[index] & 0xFF])
    return table


def _remainder(byte: Value, zeros: int) -> Value:
    definitions = current().module.definitions
    if "remainders" not in definitions:
        words = ", ".join(str(const(word, I32)) for word in _remainders())
        definitions["remainders"] = f"@remainders = internal constant [{256 * _STRIDE} x i32] [{words}]"
    entry = computed("ptr", f"getelementptr i32, ptr @remainders, {byte.unsigned() + 256 * zeros}")
    return computed(I32, f"load i32, {entry}")


@routine(I32, I32, returns=I32, inline=True)
def crc_of_byte(checksum: Value, byte: Value) -> Value:
    return ~((~checksum).unsigned_shift(8) ^ _remainder((~checksum ^ byte).to(I8), 0))


@routine(I32, I64, I64, returns=I32)
def crc_of_bytes(initial: Value, first: Value, count: Value) -> Value:
    checksum, strides = Variable(initial), first + (count & -_STRIDE)
    with each(first, strides, _STRIDE) as at:
        head, total = ~checksum.get() ^ memory.load(I32, at), const(-1, I32)
        for index in reversed(range(_STRIDE)):
            byte = (head >> 8 * index).to(I8) if index < 4 else memory.load(I8, at + index)
            total ^= _remainder(byte, _STRIDE - 1 - index)
        checksum.set(total)
    with each(strides, first + count) as at:
        checksum.set(crc_of_byte(checksum.get(), memory.load(I8, at).to(I32)))
    return checksum.get()


_CRC = "static java/util/zip/CRC32"
intrinsic(f"{_CRC}.update(II)I")(lambda m, checksum, byte: crc_of_byte(checksum, byte))


@intrinsic(f"{_CRC}.updateBytes0(I[BII)I")
def update_bytes(m: Machine, checksum: Value, array: Value, start: Value, count: Value) -> Value:
    return crc_of_bytes(checksum, span(m, array, start, count, BYTE, READ), count.to(I64))


@intrinsic("static java/util/zip/Adler32.update(II)I")
def update_adler(m: Machine, checksum: Value, byte: Value) -> Value:
    low = ((checksum & 0xFFFF) + (byte & 0xFF)) % _ADLER_MODULUS
    return (checksum.unsigned_shift(16) + low) % _ADLER_MODULUS << 16 | low
