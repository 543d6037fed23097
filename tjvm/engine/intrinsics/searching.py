"""Searches that look at sixteen characters at once.

They read a little past the end of an array and ignore what they find there, so they are only for the heap.
"""

from tjvm.codegen import memory
from tjvm.codegen.flow import Variable, block, each, give, loop, when
from tjvm.codegen.routines import routine
from tjvm.codegen.values import BITS, I8, I16, I64, Value, bit_count, computed, const, minimum

_LANES = 16


def _size(type_: str) -> int:
    return BITS[type_] // 8


def _load(type_: str, first: Value, index: Value) -> Value:
    return memory.load(f"<{_LANES} x {type_}>", first + index * _size(type_))


def _repeated(value: Value) -> Value:
    vector = f"<{_LANES} x {value.type}>"
    one = computed(vector, f"insertelement {vector} poison, {value}, i32 0")
    return computed(vector, f"shufflevector {one}, {vector} poison, <{_LANES} x i32> zeroinitializer")


def _lanes_where(relation: str, a: Value, b: Value) -> Value:
    """A bit for each."""
    return computed(f"<{_LANES} x i1>", f"icmp {relation} {a}, {b.name}").bits_as(I16)


def _lowest(lanes: Value) -> Value:
    return bit_count("cttz", lanes).unsigned()


def _first(relation: str, type_: str, first: Value, count: Value, other: Value) -> Value:
    """`other` is one element, or the address of as many. Gives `count` if the relation never holds."""
    found = Variable(count)
    with block() as done, each(0, count, _LANES) as index:
        others = _load(type_, other, index) if other.type == I64 else _repeated(other)
        lanes = _lanes_where(relation, _load(type_, first, index), others)
        with when(lanes != 0):
            found.set(minimum(index + _lowest(lanes), count))
            done.jump()
    return found.get()


def first_unlike(type_: str, a: Value, b: Value, count: Value) -> Value:
    return _first("ne", type_, a, count, b)


def first_equal(first: Value, count: Value, wanted: Value) -> Value:
    return _first("eq", wanted.type, first, count, wanted)


def first_above(first: Value, count: Value, limit: Value) -> Value:
    """Without sign."""
    return _first("ugt", limit.type, first, count, limit)


def _find(wide: str, text: Value, count: Value, narrow: str, part: Value, length: Value) -> Value:
    """Only where the part's first and last characters both match are the others compared."""

    def of_part(index: Value) -> Value:
        return memory.load(narrow, part + index * _size(narrow)).unsigned(wide)

    head, tail, places = _repeated(of_part(const(0))), _repeated(of_part(length - 1)), count - length + 1
    with each(0, places, _LANES) as start:
        lanes = Variable(
            _lanes_where("eq", _load(wide, text, start), head)
            & _lanes_where("eq", _load(wide, text, start + length - 1), tail)
        )
        with loop() as trying:
            place = start + _lowest(lanes.get())
            trying.require((lanes.get() != 0) & (place < places))
            lanes.set(lanes.get() & lanes.get() - 1)
            with each(1, length - 1) as index:
                character = memory.load(wide, text + (place + index) * _size(wide))
                trying.again.jump_if(character != of_part(index))
            give(place)
    return const(-1)


@routine(I64, I64, I64, I64, returns=I64)
def find_bytes(text: Value, count: Value, part: Value, length: Value) -> Value:
    return _find(I8, text, count, I8, part, length)


@routine(I64, I64, I64, I64, returns=I64)
def find_characters(text: Value, count: Value, part: Value, length: Value) -> Value:
    return _find(I16, text, count, I16, part, length)


@routine(I64, I64, I64, I64, returns=I64)
def find_bytes_in_characters(text: Value, count: Value, part: Value, length: Value) -> Value:
    return _find(I16, text, count, I8, part, length)
