"""Making arrays, and their elements."""

from tjvm.classes.records import ClassRecord, ClassState, Site
from tjvm.codegen.flow import each
from tjvm.codegen.values import I8, I64, Operand, Value, const, select
from tjvm.engine import glue, records
from tjvm.engine.machine import ELEMENT, Machine, Place
from tjvm.engine.nesting import nested_arrays
from tjvm.engine.opcodes.table import ON_STACK, define, opcode
from tjvm.heap.kinds import BOOLEAN, BYTE, CHAR, INT, PRIMITIVES, REFERENCE, SHORT, Kind
from tjvm.heap.layout import ArrayHeader, Slot, array_size, reference_to
from tjvm.heap.region import CLASS_STATE

_LONGEST = 2**31 - 3  # as on HotSpot
_FIRST_ARRAY_TYPE = 4  # newarray's operand for boolean


def element(m: Machine, kind: Kind) -> Place:
    index = m.pop(INT)
    array = m.dereference(m.pop(REFERENCE))
    return Place(ELEMENT, array, (m.checked_index(array, index) << kind.shift) + ArrayHeader.SIZE, kind)


def store_element(m: Machine, kind: Kind) -> None:
    value = m.pop(kind)
    place = element(m, kind)
    if kind is BYTE:
        of_booleans = m.class_of(place.holder) == primitive_array_class(PRIMITIVES.index(BOOLEAN))
        value = select(of_booleans, value & 1, value)
    elif kind is REFERENCE:
        component = ClassRecord.component.load(m.receiver_class(place.holder))
        with m.unless(m.is_instance(value, component, null_is=True)):
            m.detour(glue.BAD_STORE, (REFERENCE, value))
    m.write(place, value)


for letter, kind in {**ON_STACK, "b": BYTE, "c": CHAR, "s": SHORT}.items():
    define(f"{letter}aload", 1, lambda m, kind: m.push(kind, m.read(element(m, kind))), kind)
    define(f"{letter}astore", 1, store_element, kind)
define("arraylength", 1, lambda m: m.push(INT, ArrayHeader.length.load(m.dereference(m.pop(REFERENCE)))))


def primitive_array_class(index: Operand) -> Value:
    return ClassState.primitive_arrays.load(const(index) * 4 + CLASS_STATE)


def _check_length(m: Machine, length: Value) -> None:
    with m.unless(length.below(_LONGEST + 1)):
        m.detour(glue.BAD_LENGTH, (INT, length))


def new_array(m: Machine, array_class: Value, length: Value) -> Value:
    _check_length(m, length)
    array = m.allocate(array_class, array_size(length, ClassRecord.element_shift.load(array_class)))
    m.set_length(array, length)
    return array


@opcode("newarray", 2)
def new_primitive_array(m: Machine) -> None:
    array_class = primitive_array_class(m.operand(1, I8).to(I64) - _FIRST_ARRAY_TYPE)
    m.push(REFERENCE, reference_to(new_array(m, array_class, m.pop(INT))))


@opcode("anewarray_quick", 3)
def new_reference_array(m: Machine) -> None:
    m.push(REFERENCE, reference_to(new_array(m, ClassRecord.array.load(m.site(Site.first)), m.pop(INT))))


@opcode("multianewarray_quick", 4)
def new_nested_arrays(m: Machine) -> None:
    size = m.operand(3, I8).to(I64) * Slot.SIZE
    lengths = m.spill_operands(size)
    with each(lengths, lengths + size, Slot.SIZE) as slot:
        _check_length(m, Slot.primitive.load(slot))
    array = nested_arrays(m.thread, m.site(Site.first), lengths, lengths + size)
    with m.unless(array != 0):
        m.trap(records.NESTED_ARRAYS)
    m.drop(size)
    m.push(REFERENCE, reference_to(array))
