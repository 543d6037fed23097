"""java.lang.reflect.Array."""

from typing import TYPE_CHECKING, Any

from tjvm.classes.boxing import box, unbox, widen
from tjvm.classes.errors import JavaError
from tjvm.heap.kinds import PRIMITIVES, REFERENCE, Kind
from tjvm.natives.registry import native
from tjvm.threads.traps import nested_arrays

if TYPE_CHECKING:
    from tjvm.classes.java_class import JavaClass
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread

_ILLEGAL_ARGUMENT = "java/lang/IllegalArgumentException"
_MAX_DIMENSIONS = 255


def _element_kind(array: JavaObject, index: int, *, primitive: bool = False) -> Kind:
    length = get_length(None, array)
    kind = array.klass.component_class.kind
    if primitive and kind is REFERENCE:
        raise JavaError(_ILLEGAL_ARGUMENT, "Argument is not an array of primitive type")
    if not 0 <= index < length:
        raise JavaError("java/lang/ArrayIndexOutOfBoundsException")
    return kind


@native("getLength")
def get_length(thread: JavaThread | None, array: JavaObject) -> int:
    if not array.klass.is_array:
        raise JavaError(_ILLEGAL_ARGUMENT, "Argument is not an array")
    return array.length


@native("get")
def get(thread: JavaThread, array: JavaObject, index: int) -> JavaObject | None:
    return box(array.area, _element_kind(array, index).letter, array[index])


@native("set")
def set_(thread: JavaThread, array: JavaObject, index: int, value: JavaObject | None) -> None:
    kind = _element_kind(array, index)
    if kind is REFERENCE and value and not value.klass.is_subtype_of(array.klass.component_class):
        raise JavaError(_ILLEGAL_ARGUMENT, "array element type mismatch")
    array[index] = value if kind is REFERENCE else unbox(value, kind.letter)


def _declare_accessors(kind: Kind) -> None:
    @native(f"get{kind.name.title()}")
    def get_primitive(thread: JavaThread, array: JavaObject, index: int) -> Any:
        stored = _element_kind(array, index, primitive=True)
        return widen(array[index], stored.letter, kind.letter)

    @native(f"set{kind.name.title()}")
    def set_primitive(thread: JavaThread, array: JavaObject, index: int, value: Any) -> None:
        array[index] = widen(value, kind.letter, _element_kind(array, index, primitive=True).letter)


for _kind in PRIMITIVES:
    _declare_accessors(_kind)


@native("newArray")
def new_array(thread: JavaThread, component: JavaClass, length: int) -> JavaObject:
    return nested_arrays(thread, _array_class(component, [length]), [length])


@native("multiNewArray")
def multi_new_array(thread: JavaThread, component: JavaClass, dimensions: JavaObject) -> JavaObject:
    lengths = dimensions.elements()
    if not 0 < len(lengths) <= _MAX_DIMENSIONS:
        raise JavaError(_ILLEGAL_ARGUMENT, "Wrong number of dimensions")
    return nested_arrays(thread, _array_class(component, lengths), lengths)


def _array_class(klass: JavaClass, lengths: list[int]) -> JavaClass:
    if negative := [length for length in lengths if length < 0]:
        raise JavaError("java/lang/NegativeArraySizeException", str(negative[0]))
    if klass.descriptor == "V":
        raise JavaError(_ILLEGAL_ARGUMENT)
    for _ in lengths:
        klass = klass.area.array_of(klass)
    return klass
