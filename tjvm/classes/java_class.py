"""A loaded class. This object is only a cache of the class's record, and is rebuilt from it at need."""

import marshal
from functools import cached_property
from typing import TYPE_CHECKING, Any

from tjvm.classes.members import JavaField, JavaMethod
from tjvm.classes.objects import JavaObject
from tjvm.classes.records import INITIALIZED, ClassRecord, InterfaceEntry, MethodRecord, Statics
from tjvm.classfile import flags
from tjvm.classfile.parser import parse
from tjvm.heap.kinds import BY_LETTER, Kind
from tjvm.heap.layout import STRONG

if TYPE_CHECKING:
    from tjvm.classes.loaders import Loader
    from tjvm.classes.method_area import MethodArea
    from tjvm.classes.modules import ModuleKey
    from tjvm.classfile.model import ClassFile


class JavaClass(ClassRecord):
    name: str  # in internal form; a hidden class's ends in "+" and a number
    descriptor: str
    source = ""  # where its bytes came from, for those who are told of its definition
    has_default_methods: bool  # if an interface has, it is initialised with the classes that implement it
    _initializer: int | None
    # Resolution reads these all the time and they never change, so they are copied out of the record.
    access = application = loader_id = pool = 0

    def __init__(self, area: MethodArea, address: int) -> None:
        self.views, self.address, self.area = area.region, address, area
        outline = marshal.loads(area.region.read(self.outline, self.outline_size))
        self.name, self.descriptor, self._interfaces, self._stored, self._initializer = outline[:5]
        self.has_default_methods, self._packed_fields, self._packed_methods = outline[5:]
        record = ClassRecord(area.region, address)
        self.access, self.application = record.access, record.application
        self.loader_id, self.pool = record.loader_id, record.pool
        letter = self.descriptor[0]
        self.has_file, self.is_array, self.is_primitive = letter == "L", letter == "[", letter not in "L["
        self._first_method = record.method_records
        self.is_interface = self.access & flags.INTERFACE != 0

    @cached_property
    def field_outlines(self) -> list[tuple[str, str, int, int]]:
        """(name, descriptor, access, offset)."""
        return list(marshal.loads(self._packed_fields))

    @cached_property
    def method_outlines(self) -> list[tuple[str, str, int]]:
        """(name, descriptor, access)."""
        return list(marshal.loads(self._packed_methods))

    @property
    def initializer(self) -> int:
        """The address of <clinit>, or 0."""
        return 0 if self._initializer is None else self._first_method + self._initializer * MethodRecord.SIZE

    def __repr__(self) -> str:
        return self.java_name

    @property
    def stored_file(self) -> bytes:
        """The bytes that the class was defined from, unless it is the library's."""
        return self.area.region.read(*self._stored)

    @cached_property
    def file(self) -> ClassFile:
        """Arrays and primitive types have none."""
        if self._stored:
            return parse(self.stored_file)
        data = self.area.read_library_class(self.name)
        assert data is not None, self
        return parse(data)

    @property
    def is_abstract(self) -> bool:
        return bool(self.access & flags.ABSTRACT)

    @property
    def is_hidden(self) -> bool:
        return self.has_file and "." in self.descriptor

    @property
    def java_name(self) -> str:
        """What Class.getName gives."""
        if self.is_primitive:
            return self.name
        binary = self.descriptor if self.is_array else self.descriptor[1:-1]
        return binary.translate(_SWAP_SEPARATORS)

    @cached_property
    def package(self) -> str:
        return self.element.name.rpartition("/")[0]

    @cached_property
    def module(self) -> ModuleKey:
        return self.area.modules.key(self.mirror_object["module"])

    @cached_property
    def permitted_subclasses(self) -> list[str] | None:
        return self.file.permitted_subclasses

    @property
    def kind(self) -> Kind:
        return BY_LETTER[self.descriptor[0]]

    @cached_property
    def loader(self) -> Loader:
        return self.area.loaders.by_id[self.loader_id]

    @cached_property
    def super(self) -> JavaClass | None:
        """The class file's superclass: Object for an interface."""
        return self.area.at(self.superclass) if self.superclass else None

    @cached_property
    def ancestors(self) -> tuple[JavaClass, ...]:
        """This class, then each superclass."""
        return (self, *(self.super.ancestors if self.super else ()))

    @cached_property
    def interfaces(self) -> tuple[JavaClass, ...]:
        return tuple(map(self.area.at, self._interfaces))

    @cached_property
    def interface_tables(self) -> dict[int, int]:
        """From the address of each interface that the class implements to its table of methods."""
        start, size = self.interface_table, InterfaceEntry.SIZE
        words = self.views.bytes[start : start + self.interface_count * size].cast("I")
        return dict(zip(words[::2], words[1::2], strict=True))

    @cached_property
    def all_interfaces(self) -> tuple[JavaClass, ...]:
        return tuple(map(self.area.at, self.interface_tables))

    @cached_property
    def component_class(self) -> JavaClass:
        return self.area.at(self.component)

    @property
    def element(self) -> JavaClass:
        """The class with every array dimension taken off."""
        return self.component_class.element if self.is_array else self

    def is_subtype_of(self, other: JavaClass) -> bool:
        if other.is_array:
            return self.is_array and self.component_class.is_subtype_of(other.component_class)
        return other in self.ancestors or other.address in self.interface_tables

    def in_package_of(self, other: JavaClass) -> bool:
        return self.package == other.package and self.loader_id == other.loader_id

    @cached_property
    def fields(self) -> list[JavaField]:
        """Those that the class file declares, in its order, then any that the VM adds."""
        return [JavaField(self, index, *field) for index, field in enumerate(self.field_outlines)]

    @cached_property
    def declared_fields(self) -> dict[tuple[str, str], JavaField]:
        """By name and descriptor. Java code cannot name those that the VM adds."""
        return {
            (f.name, f.descriptor): f for f in self.fields if self.application or not f.name.startswith("vm$")
        }

    @cached_property
    def fields_by_name(self) -> dict[str, JavaField]:
        inherited = self.super.fields_by_name if self.super else {}
        # Inherited names win, so that a subclass cannot hide a library field from the VM.
        return {field.name: field for field in self.fields} | inherited

    def field(self, name: str) -> JavaField:
        """For the VM's own use, on fields that it knows to exist."""
        return self.fields_by_name[name]

    @cached_property
    def _method_indexes(self) -> dict[tuple[str, str], int]:
        return {(name, descriptor): index for index, (name, descriptor, _) in enumerate(self.method_outlines)}

    def method_number(self, index: int) -> JavaMethod:
        address = self._first_method + index * MethodRecord.SIZE
        methods = self.area.methods
        if address not in methods:
            methods[address] = JavaMethod(self, address, index, *self.method_outlines[index])
        return methods[address]

    @cached_property
    def methods(self) -> list[JavaMethod]:
        return [self.method_number(index) for index in range(len(self.method_outlines))]

    def declared_method(self, name: str, descriptor: str) -> JavaMethod | None:
        index = self._method_indexes.get((name, descriptor))
        return None if index is None else self.method_number(index)

    def method(self, name: str, descriptor: str) -> JavaMethod:
        """For the VM's own use, on methods that it knows this class to declare."""
        return self.method_number(self._method_indexes[name, descriptor])

    @cached_property
    def final_methods(self) -> frozenset[tuple[str, str]]:
        """The names and descriptors of those that this class declares, private ones apart."""
        return frozenset(
            m[:2] for m in self.method_outlines if m[2] & (flags.FINAL | flags.PRIVATE) == flags.FINAL
        )

    @cached_property
    def methods_with_foreign_types(self) -> list[JavaMethod]:
        """Those that can be overridden and whose descriptors name a class outside java.*."""
        return [
            self.method_number(index)
            for index, (name, descriptor, access) in enumerate(self.method_outlines)
            if not access & (flags.STATIC | flags.PRIVATE)
            and name != "<init>"
            and descriptor.count(";") > descriptor.count("Ljava/")
        ]

    @property
    def mirror_object(self) -> JavaObject:
        return JavaObject(self.area, self.area.heap.roots.get(self.mirror))

    @property
    def statics_object(self) -> JavaObject:
        return JavaObject(self.area, self.area.heap.roots.get(self.statics))

    def static(self, name: str) -> Any:
        return self.statics_object.get(next(field for field in self.fields if field.name == name))

    def set_static(self, name: str, value: object) -> None:
        self.statics_object.set(next(field for field in self.fields if field.name == name), value)

    @property
    def state(self) -> int:
        """How far initialisation has come: see Statics.state."""
        if not self.statics:
            return INITIALIZED
        return Statics.state.read(self.views, self.area.heap.roots.get(self.statics))

    @state.setter
    def state(self, state: int) -> None:
        Statics.state.write(self.views, self.area.heap.roots.get(self.statics), state)

    def keep(self, constant: JavaObject | None) -> int:
        """A new root that holds an object for as long as this class stays loaded."""
        owner = self.mirror if self.loader.unloadable or self.is_hidden else STRONG
        return self.area.heap.roots.add(constant.address if constant else 0, owner)


_SWAP_SEPARATORS = str.maketrans("/.", "./")
