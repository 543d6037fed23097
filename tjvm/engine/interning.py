"""Interned strings that have been asked for before, so that asking again needs no trap.

Each slot holds the root of an interned string, or 0. A string has one slot, which others may take from it.
"""

from tjvm.classes.records import ClassState
from tjvm.codegen import memory
from tjvm.codegen.flow import Variable, each, give, when
from tjvm.codegen.routines import routine
from tjvm.codegen.values import I8, I32, I64, Value, const
from tjvm.heap.layout import ArrayHeader, Root, address_of
from tjvm.heap.region import CLASS_STATE, INTERNED

_FNV_BASIS, _FNV_PRIME = 0x811C9DC5, 0x01000193


def _contents(string: Value) -> tuple[Value, Value, Value]:
    """The address and number of its bytes, and how they are coded."""
    array = address_of(memory.load(I32, string + ClassState.string_value.load(CLASS_STATE)))
    coder = memory.load(I8, string + ClassState.string_coder.load(CLASS_STATE))
    return array + ArrayHeader.SIZE, ArrayHeader.length.load(array).to(I64), coder


@routine(I64, returns=I64)
def slot_of(string: Value) -> Value:
    (first, count, _), mixed = _contents(string), Variable(_FNV_BASIS, I32)
    with each(first, first + count) as at:
        mixed.set((mixed.get() ^ memory.load(I8, at).unsigned(I32)) * _FNV_PRIME)
    return (mixed.get().unsigned() * 4 & len(INTERNED) - 1) + INTERNED.start


@routine(I64, returns=I32)
def recall(string: Value) -> Value:
    """The interned string that equals this one, or null if its slot does not have it."""
    known = Root.reference.load(memory.load(I32, slot_of(string)).unsigned())  # address 0 reads as zeros
    with when(known == 0):
        give(known)
    (first, count, coder), (other, other_count, other_coder) = _contents(string), _contents(address_of(known))
    with when((count != other_count) | (coder != other_coder)):
        give(const(0, I32))
    with each(0, count) as index, when(memory.load(I8, first + index) != memory.load(I8, other + index)):
        give(const(0, I32))
    return known
