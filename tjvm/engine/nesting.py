"""Makes arrays of arrays."""

from tjvm.classes.records import ClassRecord
from tjvm.codegen import memory
from tjvm.codegen.flow import each, give, when
from tjvm.codegen.routines import routine
from tjvm.codegen.values import I64, Value, const, select
from tjvm.heap.allocation import allocate
from tjvm.heap.barrier import remember
from tjvm.heap.kinds import REFERENCE
from tjvm.heap.layout import ArrayHeader, Header, Slot, array_size, reference_to


@routine(I64, I64, I64, I64, returns=I64)
def nested_arrays(thread: Value, array_class: Value, lengths: Value, stop: Value) -> Value:
    """The lengths are in the slots from `lengths` to `stop`. Gives 0 if the heap runs out on the way."""
    length = Slot.primitive.load(lengths)
    array = allocate(
        thread, array_size(length, ClassRecord.element_shift.load(array_class)), lambda: give(const(0))
    )
    Header.shape.store(array, array_class)
    ArrayHeader.length.store(array, length)
    with when(lengths + Slot.SIZE < stop):
        give(select(fill_rows(thread, array, 0, lengths + Slot.SIZE, stop) == length.to(I64), array, 0))
    return array


@routine(I64, I64, I64, I64, I64, returns=I64)
def fill_rows(thread: Value, array: Value, first: Value, lengths: Value, stop: Value) -> Value:
    """Gives the index at which the heap ran out, or else the array's length."""
    length, row_class = (
        ArrayHeader.length.load(array).to(I64),
        ClassRecord.component.load(Header.shape.load(array)),
    )
    with each(first, length) as index:
        row = nested_arrays(thread, row_class, lengths, stop)
        with when(row == 0):
            give(index)
        slot = array + ArrayHeader.SIZE + index * REFERENCE.size
        memory.store(slot, reference_to(row))
        remember(slot)
    return length
