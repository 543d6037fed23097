"""Strings. Their bytes are Latin-1, or UTF-16 in the machine's byte order."""

from __future__ import annotations

from functools import partial

from tjvm.codegen import memory
from tjvm.codegen.flow import Variable, each, give, when
from tjvm.codegen.routines import routine
from tjvm.codegen.values import I8, I16, I32, I64, Value, const, external, select
from tjvm.engine.intrinsics.bulk import first_difference, length_of, span
from tjvm.engine.intrinsics.table import demand, intrinsic
from tjvm.engine.machine import RAW, READ, WRITE, Machine, Place
from tjvm.heap.kinds import BYTE, CHAR, Kind
from tjvm.heap.layout import ArrayHeader, address_of

_LATIN1, _UTF16 = "static java/lang/StringLatin1", "static java/lang/StringUTF16"
_START = const(0, I32)
_HIGH_BITS = 0x8080808080808080


@intrinsic("static jdk/internal/util/Preconditions.checkIndex(IILjava/util/function/BiFunction;)I")
def check_index(m: Machine, index: Value, length: Value, formatter: Value) -> Value:
    demand(m, (index >= 0) & (index < length))
    return index


@intrinsic(f"{_LATIN1}.equals([B[B)Z")
def equals(m: Machine, a: Value, b: Value) -> Value:
    length, result = length_of(m, a), Variable(0, I32)
    with when(length == length_of(m, b)):
        first, second = (span(m, array, _START, length, BYTE, READ) for array in (a, b))
        result.set((first_difference(first, second, length.to(I64)) == length.to(I64)).to(I32))
    return result.get()


@intrinsic(f"{_LATIN1}.compareTo([B[BII)I")
def compare(m: Machine, a: Value, b: Value, a_length: Value, b_length: Value) -> Value:
    shared, result = select(a_length < b_length, a_length, b_length), Variable(a_length - b_length)
    first, second = (span(m, array, _START, shared, BYTE, READ) for array in (a, b))
    at = first_difference(first, second, shared.to(I64))
    with when(at < shared.to(I64)):
        result.set(memory.load(I8, first + at).unsigned(I32) - memory.load(I8, second + at).unsigned(I32))
    return result.get()


def _index(found: Value, first: Value, start: Value) -> Value:
    """Where the C library's answer lies in the array, or -1 for its null."""
    return select(found == 0, -1, (found - memory.machine_address(first)).to(I32) + start)


@intrinsic(f"{_LATIN1}.indexOfChar([BIII)I")
def index_of_character(m: Machine, text: Value, character: Value, start: Value, stop: Value) -> Value:
    first = span(m, text, start, stop - start, BYTE, READ)
    return _index(
        external("memchr", I64, memory.pointer(first), character & 0xFF, (stop - start).to(I64)), first, start
    )


@intrinsic(f"{_LATIN1}.indexOf([BI[BII)I")
def index_of(m: Machine, text: Value, stop: Value, part: Value, part_length: Value, start: Value) -> Value:
    first, wanted = (
        span(m, text, start, stop - start, BYTE, READ),
        span(m, part, _START, part_length, BYTE, READ),
    )
    found = external(
        "memmem",
        I64,
        memory.pointer(first),
        (stop - start).to(I64),
        memory.pointer(wanted),
        part_length.to(I64),
    )
    return _index(found, first, start)


@routine(I64, I64, I64)
def widen(source: Value, target: Value, count: Value) -> None:
    with each(0, count) as index:
        memory.store(target + index * 2, memory.load(I8, source + index).unsigned(I16))


@routine(I64, I64, I64, returns=I64)
def narrow(source: Value, target: Value, count: Value) -> Value:
    """Gives how many characters fit in a byte before one that does not."""
    bits, fitting = Variable(0, I16), Variable(count)
    with each(0, count) as index:
        bits.set(bits.get() | memory.load(I16, source + index * 2))
    with when(~bits.get().below(0x100)) as known, each(0, count) as index:
        fitting.set(index)
        known.jump_if(~memory.load(I16, source + index * 2).below(0x100))
    with each(0, fitting.get()) as index:
        memory.store(target + index, memory.load(I16, source + index * 2).to(I8))
    return fitting.get()


def inflate(
    wide: Kind, m: Machine, source: Value, from_: Value, target: Value, to: Value, count: Value
) -> None:
    widen(
        span(m, source, from_, count, BYTE, READ),
        span(m, target, to, count, CHAR, WRITE, wide),
        count.to(I64),
    )


def compress(
    wide: Kind, m: Machine, source: Value, from_: Value, target: Value, to: Value, count: Value
) -> Value:
    return narrow(
        span(m, source, from_, count, CHAR, READ, wide),
        span(m, target, to, count, BYTE, WRITE),
        count.to(I64),
    )


for wide in BYTE, CHAR:
    intrinsic(f"{_LATIN1}.inflate([BI[{wide.letter}II)V")(partial(inflate, wide))
    intrinsic(f"{_UTF16}.compress([{wide.letter}I[BII)I")(partial(compress, wide))


@routine(I64, I64, returns=I64)
def leading_ascii(first: Value, count: Value) -> Value:
    clean = Variable(0)
    with when(count >= 8) as found, each(0, count - 7, 8) as at:
        found.jump_if(memory.load(I64, first + at) & _HIGH_BITS != 0)
        clean.set(at + 8)
    with each(clean.get(), count) as at, when(memory.load(I8, first + at) < 0):
        give(at)
    return count


@intrinsic("static java/lang/StringCoding.countPositives([BII)I")
def count_positives(m: Machine, array: Value, start: Value, count: Value) -> Value:
    return leading_ascii(span(m, array, start, count, BYTE, READ), count.to(I64))


def _character(m: Machine, array: Value, index: Value) -> Place:
    demand(m, index.below(length_of(m, array) >> 1))
    return Place(RAW, address_of(array), index.unsigned() * CHAR.size + ArrayHeader.SIZE, CHAR)


intrinsic(f"{_UTF16}.getChar([BI)C")(lambda m, array, index: m.read(_character(m, array, index)))
intrinsic(f"{_UTF16}.putChar([BII)V")(
    lambda m, array, index, value: m.write(_character(m, array, index), value)
)
