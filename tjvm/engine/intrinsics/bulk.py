"""Comparing, hashing and filling arrays, in loops that LLVM vectorises."""

from functools import partial

from tjvm.codegen import memory
from tjvm.codegen.flow import Variable, each, give, unreachable, when
from tjvm.codegen.routines import routine
from tjvm.codegen.values import I8, I16, I32, I64, Value, bit_count, const
from tjvm.engine.intrinsics.table import demand, intrinsic
from tjvm.engine.machine import READ, WRITE, Machine
from tjvm.heap.kinds import PRIMITIVES, Kind
from tjvm.heap.layout import ArrayHeader, address_of

_SUPPORT = "static jdk/internal/util/ArraysSupport"
_WORD = 8
# By the library's numbers for element types. As it does, T_BOOLEAN stands for unsigned bytes.
_HASHED = {4: (I8, False), 5: (I16, False), 8: (I8, True), 9: (I16, True), 10: (I32, True)}
_HASH_BLOCK = 16


def span(
    m: Machine, array: Value, start: Value, count: Value, kind: Kind, action: str, stored: Kind | None = None
) -> Value:
    """The address of `count` elements from `start`. `stored` is the array's own kind, if it is another."""
    demand(m, (array != 0) & (start | count >= 0))
    holder, offset, size = address_of(array), start.to(I64) << kind.shift, count.to(I64) << kind.shift
    demand(m, offset + size <= ArrayHeader.length.load(holder).to(I64) << (stored or kind).shift)
    m.observe_range(holder, offset + ArrayHeader.SIZE, size, action)
    return holder + offset + ArrayHeader.SIZE


def length_of(m: Machine, array: Value) -> Value:
    demand(m, array != 0)
    return ArrayHeader.length.load(address_of(array))


@routine(I64, I64, I64, returns=I64)
def first_difference(a: Value, b: Value, size: Value) -> Value:
    """In bytes, or `size` if there is none."""
    words = size & -_WORD
    with each(0, words, _WORD) as at:
        difference = memory.load(I64, a + at) ^ memory.load(I64, b + at)
        with when(difference != 0):
            give(at + (bit_count("cttz", difference) >> 3))
    with each(words, size) as at, when(memory.load(I8, a + at) != memory.load(I8, b + at)):
        give(at)
    return size


@intrinsic(f"{_SUPPORT}.vectorizedMismatch(Ljava/lang/Object;JLjava/lang/Object;JII)I")
def mismatch(
    m: Machine, a: Value, a_offset: Value, b: Value, b_offset: Value, length: Value, shift: Value
) -> Value:
    size = length.to(I64) << shift.to(I64)
    m.observe_range(address_of(a), a_offset, size, READ)
    m.observe_range(address_of(b), b_offset, size, READ)
    result = Variable(first_difference(address_of(a) + a_offset, address_of(b) + b_offset, size))
    with when(result.get() == size):
        result.set(-1)  # no elements are left for the caller to compare
    return result.get() >> shift.to(I64)


@routine(I64, I64, I32, I32, returns=I32)
def polynomial_hash(first: Value, count: Value, initial: Value, element_type: Value) -> Value:
    for number, (type_, signed) in _HASHED.items():
        with when(element_type == number):
            give(_hash(first, count, initial, type_, signed))
    unreachable()
    return initial


def _hash(first: Value, count: Value, initial: Value, type_: str, signed: bool) -> Value:
    size = {I8: 1, I16: 2, I32: 4}[type_]

    def element(index: Value) -> Value:
        value = memory.load(type_, first + index * size)
        return value.to(I32) if signed else value.unsigned(I32)

    # A block's terms do not depend on one another, unlike the steps of Horner's rule.
    result, blocks = Variable(initial), count & -_HASH_BLOCK
    with each(0, blocks, _HASH_BLOCK) as index:
        terms = (element(index + i) * 31 ** (_HASH_BLOCK - 1 - i) for i in range(_HASH_BLOCK))
        result.set(sum(terms, result.get() * 31**_HASH_BLOCK))
    with each(blocks, count) as index:
        result.set(result.get() * 31 + element(index))
    return result.get()


@intrinsic(f"{_SUPPORT}.vectorizedHashCode(Ljava/lang/Object;IIII)I")
def hash_code(
    m: Machine, array: Value, start: Value, count: Value, initial: Value, element_type: Value
) -> Value:
    """The library checks the range, and passes a constant for the type."""
    demand(m, array != 0)
    is_short = (element_type == 5) | (element_type == 9)
    shift = is_short.to(I64) + (element_type == 10).to(I64) * 2
    offset = (start.to(I64) << shift) + ArrayHeader.SIZE
    m.observe_range(address_of(array), offset, count.to(I64) << shift, READ)
    return polynomial_hash(address_of(array) + offset, count.to(I64), initial, element_type)


@routine(I64, I64, I64)
def fill_with_pattern(first: Value, size: Value, pattern: Value) -> None:
    words = size & -_WORD
    with each(0, words, _WORD) as at:
        memory.store(first + at, pattern)
    with each(words, size) as at:
        memory.store(first + at, (pattern >> (at - words) * 8).to(I8))


def fill_range(kind: Kind, m: Machine, array: Value, start: Value, stop: Value, value: Value) -> None:
    demand(m, stop >= start)
    bits = kind.narrow(value).bits_as(f"i{8 * kind.size}").unsigned()
    pattern = bits * sum(1 << shift for shift in range(0, 64, 8 * kind.size))
    first = span(m, array, start, stop - start, kind, WRITE)
    fill_with_pattern(first, (stop - start).to(I64) << kind.shift, pattern)


def fill(kind: Kind, m: Machine, array: Value, value: Value) -> None:
    fill_range(kind, m, array, const(0, I32), length_of(m, array), value)


for kind in PRIMITIVES:
    intrinsic(f"static java/util/Arrays.fill([{kind.letter}{kind.letter})V")(partial(fill, kind))
    intrinsic(f"static java/util/Arrays.fill([{kind.letter}II{kind.letter})V")(partial(fill_range, kind))
