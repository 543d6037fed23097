"""Strings. Their bytes are Latin-1, or UTF-16 in the machine's byte order."""

from functools import partial

from tjvm.codegen import memory
from tjvm.codegen.flow import Variable, each, when
from tjvm.codegen.routines import Routine, routine
from tjvm.codegen.values import I8, I16, I32, I64, Value, const, maximum, minimum, select
from tjvm.engine import interning
from tjvm.engine.intrinsics.bulk import length_of, span
from tjvm.engine.intrinsics.searching import (
    find_bytes,
    find_bytes_in_characters,
    find_characters,
    first_above,
    first_equal,
    first_unlike,
)
from tjvm.engine.intrinsics.table import demand, intrinsic
from tjvm.engine.machine import RAW, READ, WRITE, Machine, Place
from tjvm.heap.kinds import BYTE, CHAR, Kind
from tjvm.heap.layout import ArrayHeader, address_of

_LATIN1, _UTF16 = "static java/lang/StringLatin1", "static java/lang/StringUTF16"
_START = const(0, I32)
_CODING = "static java/lang/StringCoding"


@intrinsic("static jdk/internal/util/Preconditions.checkIndex(IILjava/util/function/BiFunction;)I")
def check_index(m: Machine, index: Value, length: Value, formatter: Value) -> Value:
    demand(m, (index >= 0) & (index < length))
    return index


@intrinsic("java/lang/String.intern()Ljava/lang/String;")
def intern(m: Machine, this: Value) -> Value:
    known = interning.recall(address_of(this))
    demand(m, known != 0)
    return known


@intrinsic(f"{_LATIN1}.equals([B[B)Z")
def equals(m: Machine, a: Value, b: Value) -> Value:
    length, result = length_of(m, a), Variable(0, I32)
    with when(length == length_of(m, b)):
        first, second = (span(m, array, _START, length, BYTE, READ) for array in (a, b))
        result.set((first_unlike(I8, first, second, length.to(I64)) == length.to(I64)).to(I32))
    return result.get()


def compare(kind: Kind, m: Machine, a: Value, b: Value, a_length: Value, b_length: Value) -> Value:
    shared, result = minimum(a_length, b_length), Variable(a_length - b_length)
    first, second = (span(m, array, _START, shared, kind, READ, BYTE) for array in (a, b))
    at = first_unlike(kind.stored, first, second, shared.to(I64))
    with when(at < shared.to(I64)):
        left, right = (memory.load(kind.stored, text + at * kind.size) for text in (first, second))
        result.set(left.unsigned(I32) - right.unsigned(I32))
    return result.get()


def index_of_character(
    kind: Kind, m: Machine, text: Value, character: Value, start: Value, stop: Value
) -> Value:
    demand(m, character.below(1 << 8 * kind.size))
    count = maximum(stop - start, 0)
    at = first_equal(
        span(m, text, minimum(start, stop), count, kind, READ, BYTE), count.to(I64), character.to(kind.stored)
    ).to(I32)
    return select(at < count, start + at, -1)


def index_of(find: Routine, kinds: tuple[Kind, Kind], m: Machine, *arguments: Value) -> Value:
    text, stop, part, length, start = arguments
    demand(m, length > 0)
    first = span(m, text, start, stop - start, kinds[0], READ, BYTE)
    wanted = span(m, part, _START, length, kinds[1], READ, BYTE)
    at = find(first, (stop - start).to(I64), wanted, length.to(I64)).to(I32)
    return select(at < 0, -1, start + at)


intrinsic(f"{_LATIN1}.compareTo([B[BII)I")(partial(compare, BYTE))
intrinsic(f"{_UTF16}.compareValues([B[BII)I")(partial(compare, CHAR))
intrinsic(f"{_LATIN1}.indexOfChar([BIII)I")(partial(index_of_character, BYTE))
intrinsic(f"{_UTF16}.indexOfChar([BIII)I")(partial(index_of_character, CHAR))
intrinsic(f"{_LATIN1}.indexOf([BI[BII)I")(partial(index_of, find_bytes, (BYTE, BYTE)))
intrinsic(f"{_UTF16}.indexOfUnsafe([BI[BII)I")(partial(index_of, find_characters, (CHAR, CHAR)))
intrinsic(f"{_UTF16}.indexOfLatin1Unsafe([BI[BII)I")(
    partial(index_of, find_bytes_in_characters, (CHAR, BYTE))
)


@routine(I64, I64, I64)
def widen(source: Value, target: Value, count: Value) -> None:
    with each(0, count) as index:
        memory.store(target + index * 2, memory.load(I8, source + index).unsigned(I16))


@routine(I64, I64, I64, I32, returns=I64)
def narrow(source: Value, target: Value, count: Value, largest: Value) -> Value:
    """Gives how many characters come before one that is too large."""
    fitting = first_above(source, count, largest.to(I16))
    with each(0, fitting) as index:
        memory.store(target + index, memory.load(I16, source + index * 2).to(I8))
    return fitting


def inflate(
    wide: Kind, m: Machine, source: Value, from_: Value, target: Value, to: Value, count: Value
) -> None:
    widen(
        span(m, source, from_, count, BYTE, READ),
        span(m, target, to, count, CHAR, WRITE, wide),
        count.to(I64),
    )


def compress(wide: Kind, largest: int, m: Machine, *arguments: Value) -> Value:
    source, from_, target, to, count = arguments
    return narrow(
        span(m, source, from_, count, CHAR, READ, wide),
        span(m, target, to, count, BYTE, WRITE),
        count.to(I64),
        largest,
    )


for wide in BYTE, CHAR:
    intrinsic(f"{_LATIN1}.inflate([BI[{wide.letter}II)V")(partial(inflate, wide))
    intrinsic(f"{_UTF16}.compress([{wide.letter}I[BII)I")(partial(compress, wide, 0xFF))
intrinsic(f"{_CODING}.implEncodeISOArray([BI[BII)I")(partial(compress, BYTE, 0xFF))
intrinsic(f"{_CODING}.implEncodeAsciiArray([CI[BII)I")(partial(compress, CHAR, 0x7F))


@intrinsic(f"{_CODING}.countPositives([BII)I")
def count_positives(m: Machine, array: Value, start: Value, count: Value) -> Value:
    return first_above(span(m, array, start, count, BYTE, READ), count.to(I64), const(0x7F, I8))


def _character(m: Machine, array: Value, index: Value) -> Place:
    demand(m, index.below(length_of(m, array) >> 1))
    return Place(RAW, address_of(array), index.unsigned() * CHAR.size + ArrayHeader.SIZE, CHAR)


intrinsic(f"{_UTF16}.getChar([BI)C")(lambda m, array, index: m.read(_character(m, array, index)))
intrinsic(f"{_UTF16}.putChar([BII)V")(
    lambda m, array, index, value: m.write(_character(m, array, index), value)
)
