"""What the library's reflection asks again and again."""

from tjvm.classes.records import PASSES_CALLS_ON, ClassRecord, MethodRecord
from tjvm.codegen import memory
from tjvm.codegen.flow import Variable, when
from tjvm.codegen.values import I32, I64, Value, const, select
from tjvm.engine.intrinsics.arrays import an_array
from tjvm.engine.intrinsics.objects import mirror_of, reflected
from tjvm.engine.intrinsics.table import demand, intrinsic
from tjvm.engine.machine import ELEMENT, READ, WRITE, Machine, Place
from tjvm.heap.kinds import REFERENCE
from tjvm.heap.layout import ArrayHeader, Header, address_of, aligned, reference_to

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
    """The top frame is the one that asks."""
    caller = m.caller()
    demand(m, MethodRecord.traits.load(caller) & PASSES_CALLS_ON == 0)
    return mirror_of(m, MethodRecord.holder_address.load(caller))


class _Element:
    """One element of any array. A primitive one is copied to or from its box as plain bytes."""

    def __init__(self, m: Machine, reference: Value, index: Value) -> None:
        self.array, klass = an_array(m, reference)
        demand(m, index.below(ArrayHeader.length.load(self.array)))
        self.type = ClassRecord.component.load(klass)
        self.wrapper = ClassRecord.wrapper.load(self.type)
        self.size = const(1, I64) << ClassRecord.element_shift.load(klass).to(I64)
        self.offset = index.to(I64) * self.size + ArrayHeader.SIZE
        self.in_box = select(self.size == 8, const(aligned(Header.SIZE)), const(Header.SIZE))
        self.as_reference = Place(ELEMENT, self.array, self.offset, REFERENCE)


@intrinsic(f"{_ARRAY}.get(Ljava/lang/Object;I)Ljava/lang/Object;")
def get_element(m: Machine, array: Value, index: Value) -> Value:
    element, result = _Element(m, array, index), Variable(0, I32)
    with when(element.wrapper == 0):
        result.set(m.read(element.as_reference))
    with when(element.wrapper != 0):
        box = m.allocate(element.wrapper, ClassRecord.size.load(element.wrapper))
        m.observe_range(element.array, element.offset, element.size, READ)
        memory.copy(box + element.in_box, element.array + element.offset, element.size)
        result.set(reference_to(box))
    return result.get()


@intrinsic(f"{_ARRAY}.set(Ljava/lang/Object;ILjava/lang/Object;)V")
def set_element(m: Machine, array: Value, index: Value, value: Value) -> None:
    element = _Element(m, array, index)
    with when(element.wrapper == 0):
        demand(m, m.is_instance(value, element.type, null_is=True))
        m.write(element.as_reference, value)
    with when(element.wrapper != 0):
        demand(m, m.is_instance(value, element.wrapper))
        m.observe_range(element.array, element.offset, element.size, WRITE)
        memory.copy(element.array + element.offset, address_of(value) + element.in_box, element.size)
