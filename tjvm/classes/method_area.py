"""The method area, and the making of objects from Python."""

from array import array
from collections.abc import Mapping, Sequence
from typing import Any

from tjvm.classes.definition import define_array
from tjvm.classes.errors import JavaError
from tjvm.classes.java_class import JavaClass
from tjvm.classes.loaders import Loaders
from tjvm.classes.members import JavaMethod
from tjvm.classes.mirrors import Mirrors
from tjvm.classes.modules import Modules
from tjvm.classes.objects import JavaObject
from tjvm.classes.records import ClassRecord, ClassState, MethodRecord
from tjvm.classes.strings import Strings
from tjvm.classfile.jimage import JImage
from tjvm.heap.heap import Heap, HeapExhausted
from tjvm.heap.kinds import REFERENCE
from tjvm.heap.layout import ALIGNMENT_BITS, ArrayHeader, aligned
from tjvm.heap.region import CLASS_STATE, CODE, METHOD_AREA, SITE_SCALE, Region

MAX_DIMENSIONS = 255


class MethodArea:
    def __init__(self, region: Region, heap: Heap, library: JImage, intrinsics: Mapping[str, int]) -> None:
        self.region, self.heap, self.library = region, heap, library
        self.intrinsics = intrinsics  # from "class.name(descriptor)" to MethodRecord.entry
        self.state = ClassState.overlay()(region, CLASS_STATE)
        self.classes: dict[int, JavaClass] = region.mirrored({})
        self.methods: dict[int, JavaMethod] = region.mirrored({})
        self.primitives: dict[str, int] = {}  # by descriptor, void too
        self.polymorphic: dict[str, int] = region.mirrored({})  # a method record for each signature
        self.linked: dict[int, bool] = region.mirrored({})  # application classes only
        self.nest_problems: dict[int, str] = region.mirrored({})
        # By class and pool index: the error's class, its message, and the root of its cause.
        self.failed_resolutions: dict[tuple[int, int], tuple[str, str | None, int]] = region.mirrored({})
        self.modules = Modules(self)
        self.strings = Strings(self)
        self.loaders = Loaders(self)
        self.mirrors = Mirrors(self)

    def format(self) -> None:
        self.state.metadata_top, self.state.code_top = METHOD_AREA.start, CODE.start

    def used_ranges(self) -> list[range]:
        """Only defining and resolving change these, apart from the kernel quickening what is resolved."""
        code = range(CODE.start, self.state.code_top)
        sites = range(code.start * SITE_SCALE, code.stop * SITE_SCALE)
        state = range(CLASS_STATE, CLASS_STATE + ClassState.SIZE)
        return [state, range(METHOD_AREA.start, self.state.metadata_top), code, sites]

    def allocate(self, size: int) -> int:
        """Zeroed room for metadata. It is never freed, so a record's address identifies it for good."""
        return self.store(bytes(size))

    def store(self, data: bytes) -> int:
        address = self.state.metadata_top
        end = address + len(data)
        if end > METHOD_AREA.stop:
            raise JavaError("java/lang/OutOfMemoryError", "Metaspace")
        self.state.metadata_top = aligned(end)
        self.region.bytes[address:end] = data
        return address

    def store_code(self, code: bytes) -> int:
        address = self.state.code_top
        if address + len(code) > CODE.stop:
            raise JavaError("java/lang/OutOfMemoryError", "Metaspace")
        self.state.code_top = address + len(code)
        self.region.write(address, code)
        return address

    def at(self, address: int) -> JavaClass:
        try:
            return self.classes[address]
        except KeyError:
            klass = self.classes[address] = JavaClass(self, address)
            return klass

    def method_at(self, address: int) -> JavaMethod:
        try:
            return self.methods[address]
        except KeyError:
            holder = self.at(MethodRecord.holder_address.read(self.region, address))
            return holder.method_number((address - holder.method_records) // MethodRecord.SIZE)

    def read_library_class(self, name: str) -> bytes | None:
        module = self.library.module_of(name.rpartition("/")[0]) if "/" in name else None
        return None if module is None else self.library.find(f"/{module}/{name}.class")

    def boot(self, name: str) -> JavaClass:
        """A class of the boot loader that is known to exist, such as "java/lang/String" or "[I"."""
        klass = self.loaders.load_boot(name)
        if klass is None:
            raise JavaError("java/lang/NoClassDefFoundError", name)
        return klass

    def is_instance(self, error: JavaError, class_name: str) -> bool:
        """Unlike JavaError.is_a, this knows the superclasses of an exception that has yet to be made."""
        klass = error.thrown.klass if error.thrown else self.boot(error.class_name)
        return any(ancestor.name == class_name for ancestor in klass.ancestors)

    def primitive(self, descriptor: str) -> JavaClass:
        return self.at(self.primitives[descriptor])

    def array_of(self, component: JavaClass) -> JavaClass:
        if not component.array:
            if component.descriptor.startswith("[" * MAX_DIMENSIONS):
                raise JavaError("java/lang/IllegalArgumentException", "Array has too many dimensions")
            self.mirrors.give(define_array(self, component))
        return self.at(component.array)

    def dereference(self, reference: int) -> JavaObject | None:
        return JavaObject(self, reference << ALIGNMENT_BITS) if reference else None

    def from_root(self, root: int) -> JavaObject | None:
        address = self.heap.roots.get(root)
        return JavaObject(self, address) if address else None

    def to_java(self, value: Any) -> JavaObject | None:
        """A str becomes a new String, bytes a new byte[], and a JavaClass its Class object."""
        if value is None or isinstance(value, JavaObject):
            return value
        if isinstance(value, str):
            return self.strings.new(value)
        return value.mirror_object if isinstance(value, JavaClass) else self.new_bytes(value)

    def _new(self, shape: int, size: int) -> JavaObject:
        try:
            return JavaObject(self, self.heap.allocate(shape, size))
        except HeapExhausted:
            raise JavaError("java/lang/OutOfMemoryError", "Java heap space") from None

    def new_instance(self, klass: ClassRecord) -> JavaObject:
        """Runs neither the class's initialiser nor a constructor."""
        return self._new(klass.address, klass.size)

    def new_array(self, array_class: JavaClass, length: int) -> JavaObject:
        made = self._new(
            array_class.address, aligned(ArrayHeader.SIZE + (length << array_class.element_shift))
        )
        ArrayHeader.length.write(self.region, made.address, length)
        return made

    def new_bytes(self, data: bytes) -> JavaObject:
        made = self.new_array(self.boot("[B"), len(data))
        self.region.write(made.address + ArrayHeader.SIZE, data)
        return made

    def array_from(self, descriptor: str, values: Sequence[Any]) -> JavaObject:
        """An array of a boot class, such as "[Ljava/lang/String;", with these elements."""
        array_class = self.boot(descriptor)
        made, kind = self.new_array(array_class, len(values)), array_class.component_class.kind
        if kind is not REFERENCE:
            self.region.write(
                made.address + ArrayHeader.SIZE, array(kind.code.replace("?", "B"), values).tobytes()
            )
            return made
        for index, value in enumerate(values):
            made.write(kind, ArrayHeader.SIZE + index * kind.size, value)
        return made
