"""What the library's reflection asks again and again."""

from __future__ import annotations

from tjvm.classes.records import ClassRecord, MethodRecord
from tjvm.codegen.values import I64, Value
from tjvm.engine.intrinsics.arrays import an_array
from tjvm.engine.intrinsics.objects import mirror_of, reflected
from tjvm.engine.intrinsics.table import demand, intrinsic
from tjvm.engine.machine import ELEMENT, Machine, Place
from tjvm.engine.records import Frame
from tjvm.heap.kinds import REFERENCE
from tjvm.heap.layout import REFERENCE_ARRAY, ArrayHeader

_REFLECTION = "static jdk/internal/reflect/Reflection"
_ARRAY = "static java/lang/reflect/Array"
_WRITTEN_FLAGS = 0x7FFF


@intrinsic("java/lang/Class.isHidden()Z")
def is_hidden(m: Machine, this: Value) -> Value:
    return ClassRecord.hidden.load(reflected(m, this))


@intrinsic(f"{_REFLECTION}.getClassAccessFlags(Ljava/lang/Class;)I")
def get_class_access_flags(m: Machine, mirror: Value) -> Value:
    klass = reflected(m, mirror)
    demand(m, ClassRecord.component.load(klass) == 0)
    return ClassRecord.access.load(klass) & _WRITTEN_FLAGS


@intrinsic(f"{_REFLECTION}.getCallerClass()Ljava/lang/Class;")
def get_caller_class(m: Machine) -> Value:
    """The top frame is the one that asks. A library frame below it may only be passing a call on."""
    holder = MethodRecord.holder_address.load(Frame.method.load(m.frames() + Frame.SIZE))
    demand(m, ClassRecord.application.load(holder) != 0)
    return mirror_of(m, holder)


def _element(m: Machine, reference: Value, index: Value) -> tuple[Place, Value]:
    """Of an array of references; and the array's class."""
    array, klass = an_array(m, reference)
    demand(m, (ClassRecord.form.load(klass) == REFERENCE_ARRAY) & index.below(ArrayHeader.length.load(array)))
    return Place(ELEMENT, array, (index.to(I64) << REFERENCE.shift) + ArrayHeader.SIZE, REFERENCE), klass


@intrinsic(f"{_ARRAY}.get(Ljava/lang/Object;I)Ljava/lang/Object;")
def get_element(m: Machine, array: Value, index: Value) -> Value:
    return m.read(_element(m, array, index)[0])


@intrinsic(f"{_ARRAY}.set(Ljava/lang/Object;ILjava/lang/Object;)V")
def set_element(m: Machine, array: Value, index: Value, value: Value) -> None:
    place, klass = _element(m, array, index)
    demand(m, m.is_instance(value, ClassRecord.component.load(klass), null_is=True))
    m.write(place, value)
