"""A Java object, as Python sees it."""

from struct import Struct
from typing import TYPE_CHECKING, Any

from tjvm.classes.errors import JavaError
from tjvm.classes.records import Mirror
from tjvm.heap.handles import Handle
from tjvm.heap.kinds import KINDS, REFERENCE, Kind
from tjvm.heap.layout import ALIGNMENT_BITS, ArrayHeader, Header

if TYPE_CHECKING:
    from tjvm.classes.java_class import JavaClass
    from tjvm.classes.members import JavaField
    from tjvm.classes.method_area import MethodArea

_FORMATS = {kind: Struct(kind.code) for kind in KINDS}
_SHAPE_WORD = Header.shape.offset // 4


class JavaObject(Handle):
    """`thing["name"]` is a field and `thing[3]` an element. Null is None, never a JavaObject."""

    __slots__ = ("area",)

    def __init__(self, area: MethodArea, address: int) -> None:
        self.area = area
        Handle.__init__(self, area.heap, address)

    def __repr__(self) -> str:
        return f"<{self.klass} at {self.address:#x}>"

    @property
    def reference(self) -> int:
        return self.address >> ALIGNMENT_BITS

    @property
    def klass(self) -> JavaClass:
        area = self.area
        shape = area.region.u32[(self.address >> 2) + _SHAPE_WORD]
        return area.classes.get(shape) or area.at(shape)

    def read(self, kind: Kind, offset: int) -> Any:
        area = self.area
        if kind is REFERENCE:
            reference = area.region.u32[self.address + offset >> 2]
            return JavaObject(area, reference << ALIGNMENT_BITS) if reference else None
        return _FORMATS[kind].unpack_from(area.region.bytes, self.address + offset)[0]

    def write(self, kind: Kind, offset: int, value: Any) -> None:
        """A str or a JavaClass stands for its Java object."""
        if kind is not REFERENCE:
            _FORMATS[kind].pack_into(self.area.region.bytes, self.address + offset, value)
            return
        target = value if isinstance(value, JavaObject) else self.area.to_java(value)
        self.heap.write_reference(self.address + offset, target.address if target else 0)

    def get(self, field: JavaField) -> Any:
        return self.read(field.kind, field.offset)

    def set(self, field: JavaField, value: Any) -> None:
        self.write(field.kind, field.offset, value)

    def _element(self, index: int) -> tuple[Kind, int]:
        kind = self.klass.component_class.kind
        self._check_range(index, 1)
        return kind, ArrayHeader.SIZE + index * kind.size

    def __getitem__(self, key: str | int) -> Any:
        if isinstance(key, str):
            field = self.klass.fields_by_name[key]
            return self.read(field.kind, field.offset)
        return self.read(*self._element(key))

    def __setitem__(self, key: str | int, value: Any) -> None:
        if isinstance(key, str):
            field = self.klass.fields_by_name[key]
            self.write(field.kind, field.offset, value)
        else:
            self.write(*self._element(key), value)

    @property
    def length(self) -> int:
        return ArrayHeader.length.read(self.area.region, self.address)

    def _check_range(self, start: int, count: int) -> None:
        if start < 0 or count < 0 or start + count > self.length:
            message = f"Array region {start}..{start + count} out of bounds for length {self.length}"
            raise JavaError("java/lang/ArrayIndexOutOfBoundsException", message)

    def data(self, start: int = 0, count: int | None = None) -> memoryview:
        """The bytes of some of an array's elements, in place: good until the next allocation or await."""
        count = self.length - start if count is None else count
        self._check_range(start, count)
        shift = self.klass.element_shift
        first = self.address + ArrayHeader.SIZE + (start << shift)
        return self.area.region.bytes[first : first + (count << shift)]

    def elements(self) -> list[Any]:
        kind = self.klass.component_class.kind
        values: list[Any] = self.data().cast(kind.code).tolist()  # type: ignore[call-overload]
        return list(map(self.area.dereference, values)) if kind is REFERENCE else values

    @property
    def text(self) -> str:
        """The value of a String."""
        return self.area.strings.text_at(self.address)

    @property
    def reflected(self) -> JavaClass:
        """The class that a Class object stands for."""
        return self.area.at(Mirror.reflects.read(self.area.region, self.address))
