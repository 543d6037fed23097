"""What objects, stack slots and roots look like in memory: all that the collector needs to know."""

from tjvm.codegen.records import Byte, Int, Long, Offset, Record, Reference
from tjvm.codegen.values import I64, Value
from tjvm.heap.region import THREADS

ALIGNMENT_BITS = 3  # a reference is an address shifted right by this; null is 0
ALIGNMENT = 1 << ALIGNMENT_BITS


class Header(Record):
    """The first two fields are the mark word. Instance fields follow the header."""

    lock = Int()
    hash = Int()
    shape = Offset(constant=True)


class ArrayHeader(Header):
    """Elements follow the header."""

    length = Int(constant=True)


# Values of Shape.form. From SOFT on, the first reference in the shape's list is a weak referent.
# A FINAL reference has one too, but only for a full collection, and only until its `next` is set.
INSTANCE, PRIMITIVE_ARRAY, REFERENCE_ARRAY, FINAL, SOFT, WEAK, PHANTOM = range(7)


class Shape(Record):
    """The start of every class record."""

    size = Offset(constant=True)  # of an instance, aligned
    references = Offset(constant=True)  # an array of the 32-bit offsets of its reference fields
    reference_count = Offset(constant=True)
    mirror = Offset(constant=True)  # the root that holds the Class object, which an instance keeps alive
    form = Byte(constant=True)
    element_shift = Byte(constant=True)  # arrays: log2 of the element size


class ReferenceObject(Header):
    """The fields of java.lang.ref.Reference, which layout keeps in this order."""

    referent = Reference(private=False)
    queue = Reference(private=False)
    next = Reference(private=False)
    discovered = Reference(private=False)  # links the pending list


class Slot(Record):
    """One word of a VM stack. The lane that is not in use is zero, so stacks need no maps."""

    primitive = Int(private=False)
    reference = Reference(private=False)


class Root(Record):
    """A reference held from outside the heap. Whoever needs it keeps the root's address."""

    reference = Reference()
    owner = Offset()  # STRONG, WEAKLY, or another root: this one is strong while that one's object lives


STRONG, WEAKLY = 0, 1


class Mutator(Record):
    """The start of every thread record. The slots from `locks` up to `sp` are the thread's roots."""

    tlab_cursor = Long()
    tlab_limit = Long()
    tlab_start = Long()
    locks = Long()
    sp = Long()
    tlab_refills = Long()
    allocation_retries = Long()


MUTATOR_SIZE = 256


def mutator_address(index: int) -> int:
    return THREADS.start + index * MUTATOR_SIZE


def aligned(size: int) -> int:
    return size + ALIGNMENT - 1 & -ALIGNMENT


def address_of(reference: Value) -> Value:
    return reference.scaled(ALIGNMENT_BITS)


def reference_to(address: Value) -> Value:
    return address.unscaled(ALIGNMENT_BITS)


def array_size(length: Value, element_shift: Value) -> Value:
    return (length.unsigned(I64) << element_shift.to(I64)) + (ArrayHeader.SIZE + ALIGNMENT - 1) & -ALIGNMENT
