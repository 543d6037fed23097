"""What objects, variables and values are called in reports."""

import json
import struct
from collections import Counter
from typing import TYPE_CHECKING

from tjvm.classes.objects import JavaObject
from tjvm.classes.records import ClassRecord
from tjvm.classfile.descriptors import java_name
from tjvm.heap.kinds import BY_LETTER, REFERENCE
from tjvm.heap.layout import ALIGNMENT_BITS, WEAKLY, ArrayHeader, Header

if TYPE_CHECKING:
    from tjvm.classes.java_class import JavaClass
    from tjvm.classes.members import JavaField
    from tjvm.classes.method_area import MethodArea

BOXES = {
    f"java/lang/{name}"
    for name in ["Boolean", "Byte", "Character", "Short", "Integer", "Long", "Float", "Double"]
}
_LONGEST_STRING = 40


def simple_name(klass: JavaClass) -> str:
    """As the source has it: "Account" for "bank.Main$Account"."""
    if klass.is_array:
        return f"{simple_name(klass.component_class)}[]"
    name = klass.name.rpartition("/")[2]
    if "$$Lambda" in name:
        return "lambda"
    inner = name.rpartition("$")[2]
    return inner if klass.application and inner[:1].isalpha() else name.partition("+")[0]


def statics_owner(area: MethodArea, shape: int) -> JavaClass | None:
    address = ClassRecord.statics_of.read(area.region, shape)
    return area.at(address) if address else None


def field_at(area: MethodArea, shape: int, offset: int) -> JavaField | None:
    owner = statics_owner(area, shape)
    fields = (field for klass in ([owner] if owner else area.at(shape).ancestors) for field in klass.fields)
    return next(
        (field for field in fields if field.offset == offset and field.is_static == bool(owner)), None
    )


def field_name(field: JavaField) -> str:
    holder = field.holder
    return f"{simple_name(holder) if holder.application else holder.java_name}.{field.name}"


def variable_name(area: MethodArea, shape: int, offset: int) -> str:
    if not shape:
        return "off-heap memory"
    field = field_at(area, shape, offset)
    return field_name(field) if field else java_name(area.at(shape).descriptor)


class Names:
    """Numbers objects as they are first asked about."""

    def __init__(self, area: MethodArea) -> None:
        self._area = area
        self._known: dict[int, str] = {}
        self._counts: Counter[str] = Counter()
        self._constants: dict[int, str] = {}
        self._moving: list[tuple[int, str]] = []

    def copy(self) -> Names:
        twin = Names(self._area)
        twin._known, twin._counts = self._known.copy(), self._counts.copy()
        return twin

    def before_collection(self) -> None:
        self._moving = [(self._area.heap.roots.add(at, WEAKLY), name) for at, name in self._known.items()]

    def after_collection(self) -> None:
        roots = self._area.heap.roots
        self._known = {roots.get(root): name for root, name in self._moving if roots.get(root)}
        for root, _ in reversed(self._moving):
            roots.free(root)
        self._constants, self._moving = {}, []

    def look_at_statics(self) -> None:
        """An object that a static final field holds goes by the name of that."""
        area, self._constants = self._area, {}
        for loader in area.loaders.by_id:
            for klass in () if loader.is_library or loader.is_gone else map(area.at, loader.classes.values()):
                for field in klass.fields if klass.application and klass.has_file and klass.statics else ():
                    if field.is_static and field.is_final and field.kind is REFERENCE:
                        if held := klass.statics_object.get(field):
                            self._constants.setdefault(held.address, field_name(field))

    def of(self, thing: JavaObject | None) -> str:
        if thing is None:
            return "null"
        if thing.address not in self._known:
            self._known[thing.address] = self._name(thing)
        return self._known[thing.address]

    def at(self, address: int) -> str:
        return self.of(JavaObject(self._area, address) if address else None)

    def _name(self, thing: JavaObject) -> str:
        if owner := statics_owner(self._area, Header.shape.read(self._area.region, thing.address)):
            return owner.java_name
        klass = thing.klass
        if klass.name == "java/lang/Class":
            return f"{simple_name(thing.reflected)}.class"
        if klass.name == "java/lang/String" and thing["value"]:
            text = thing.text
            return json.dumps(
                text[:_LONGEST_STRING] + "..." * (len(text) > _LONGEST_STRING), ensure_ascii=False
            )
        if klass.name in BOXES:
            field = klass.field("value")
            return self.value(
                field.descriptor,
                int.from_bytes(self._area.region.read(thing.address + field.offset, 8), "little"),
            )
        if thing.address in self._constants:
            return self._constants[thing.address]
        ancestors = {each.name for each in klass.ancestors}
        if "java/lang/Thread" in ancestors and thing["name"] and thing["name"].text:
            return f"thread {thing['name'].text}"
        name = simple_name(klass)
        self._counts[name] += 1
        return f"{name}#{self._counts[name]}"

    def value(self, descriptor: str, bits: int) -> str:
        kind = BY_LETTER[descriptor[0]]
        number = struct.unpack_from(kind.code, (bits % (1 << 64)).to_bytes(8, "little"))[0]
        if kind is REFERENCE:
            return self.at(number << ALIGNMENT_BITS)
        if descriptor == "C":
            return repr(chr(number))
        return f"{number:.7g}" if descriptor == "F" else json.dumps(number)

    def variable(self, holder: int, offset: int) -> tuple[str, str, str]:
        """The subject and field of an event, and the variable's descriptor."""
        if not holder:
            return "", f"memory at {offset:#x}", "J"
        area = self._area
        shape = Header.shape.read(area.region, holder)
        if field := field_at(area, shape, offset):
            return "" if field.is_static else self.at(holder), field_name(field), field.descriptor
        if statics_owner(area, shape) or not area.at(shape).is_array:
            return self.at(holder), f"+{offset}", "I"
        component = area.at(shape).component_class
        return self.at(holder), f"[{offset - ArrayHeader.SIZE >> component.kind.shift}]", component.descriptor
