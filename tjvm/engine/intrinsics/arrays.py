"""Copying and reflective making of arrays."""

from tjvm.classes.records import ClassRecord
from tjvm.codegen import memory
from tjvm.codegen.flow import each, when
from tjvm.codegen.values import I32, I64, Value
from tjvm.engine.intrinsics.objects import reflected
from tjvm.engine.intrinsics.table import demand, intrinsic
from tjvm.engine.machine import READ, WRITE, Machine
from tjvm.engine.opcodes.arrays import new_array
from tjvm.heap.barrier import remember_range
from tjvm.heap.kinds import REFERENCE
from tjvm.heap.layout import REFERENCE_ARRAY, ArrayHeader, address_of, reference_to


def an_array(m: Machine, reference: Value) -> tuple[Value, Value]:
    """Its address and class."""
    demand(m, reference != 0)
    klass = m.class_of(address_of(reference))
    demand(m, ClassRecord.component.load(klass) != 0)
    return address_of(reference), klass


def within(array: Value, start: Value, count: Value) -> Value:
    return (start | count >= 0) & (start <= ArrayHeader.length.load(array) - count)


@intrinsic("static java/lang/System.arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V")
def arraycopy(m: Machine, from_: Value, from_index: Value, to: Value, to_index: Value, count: Value) -> None:
    (source, source_class), (target, target_class) = an_array(m, from_), an_array(m, to)
    demand(m, within(source, from_index, count) & within(target, to_index, count))
    shift = ClassRecord.element_shift.load(source_class).to(I64)
    from_offset, to_offset = (
        (index.unsigned() << shift) + ArrayHeader.SIZE for index in (from_index, to_index)
    )
    size, of_references = count.unsigned() << shift, ClassRecord.form.load(source_class) == REFERENCE_ARRAY
    with when(source_class != target_class, likely=False):
        demand(m, of_references & (ClassRecord.form.load(target_class) == REFERENCE_ARRAY))
        with each(source + from_offset, source + from_offset + size, REFERENCE.size) as element:
            component = ClassRecord.component.load(target_class)
            demand(m, m.is_instance(memory.load(I32, element), component, null_is=True))
    m.observe_range(source, from_offset, size, READ)
    m.observe_range(target, to_offset, size, WRITE)
    memory.copy(target + to_offset, source + from_offset, size)
    with when(of_references):
        remember_range(target + to_offset, size)


@intrinsic("static java/lang/reflect/Array.newArray(Ljava/lang/Class;I)Ljava/lang/Object;")
def new_reflected_array(m: Machine, component: Value, length: Value) -> Value:
    array_class = ClassRecord.array.load(reflected(m, component))
    demand(m, (array_class != 0) & (length >= 0))
    return reference_to(new_array(m, array_class, length))


@intrinsic("static java/lang/reflect/Array.getLength(Ljava/lang/Object;)I")
def get_length(m: Machine, reference: Value) -> Value:
    return ArrayHeader.length.load(an_array(m, reference)[0])
