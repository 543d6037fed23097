"""Fields, elements and allocation. An object is allocated only on the paths where it escapes."""

from tjvm.classes.members import JavaField
from tjvm.classes.records import ClassRecord
from tjvm.codegen import memory
from tjvm.codegen.values import BITS, Value, const
from tjvm.engine import atomics
from tjvm.engine.jit.knowledge import CLASS, NOT_NULL, Knowledge
from tjvm.engine.jit.program import Program, instance_fields, is_stable, is_truly_final
from tjvm.engine.jit.references import NULL, Address, Box, Constant, Escapes, Ref, Virtual, as_ref
from tjvm.engine.machine import ELEMENT, FIELD, STATIC, Place
from tjvm.engine.quick import FIELD_INSTRUCTIONS
from tjvm.heap.kinds import BY_LETTER, INT, REFERENCE, Kind
from tjvm.heap.layout import INSTANCE, ArrayHeader, Shape, address_of, reference_to

_MOST_VIRTUAL_FIELDS = 24


def _zero(kind: Kind) -> Value:
    return NULL if kind is REFERENCE else const(0, f"i{BITS[kind.computed]}")


class Objects(Knowledge):
    def __init__(self, program: Program, unit: int) -> None:
        super().__init__(program, unit)
        self.allocates_at_once = False
        self._field_aliases: dict[tuple[str, int], str] = {}

    def _field_alias(self, name: str, offset: int) -> str:
        return self._field_aliases.setdefault((name, offset), f"heap/field {len(self._field_aliases)}")

    def _named_field(self, place: Place) -> tuple[str, Kind, str] | None:
        """The name, true kind and type of the instruction's field. Quick opcodes treat floats as bits."""
        if place.sort not in (FIELD, STATIC) or self.instruction.mnemonic not in FIELD_INSTRUCTIONS:
            return None
        _, name, descriptor = self.state.activation.method.holder.file.pool.member(
            self.instruction.operands[0]
        )
        return name, BY_LETTER[descriptor[0]], descriptor

    def alias(self, place: Place) -> str | None:
        if place.sort == ELEMENT:
            return f"heap/{place.kind.name} element"
        named = self._named_field(place)
        return self._field_alias(named[0], place.offset.known or 0) if named else "heap"

    def read(self, place: Place) -> Value:
        named, offset = self._named_field(place), place.offset.known
        if named:
            place = place._replace(kind=named[1])
        if not self.code.reachable:
            return _zero(place.kind)
        holder = place.holder.reference if isinstance(place.holder, Address) else None
        if (folded := self._fold(holder, offset, place, bool(named))) is not None:
            return folded
        if named and offset is not None and (contents := self.state.contents(holder)) is not None:
            return self.state.resolve(contents[offset])
        if place.order:
            self.code.clobbered = True  # later reads may not be answered from before this one
        if place.order or not named or holder is None or offset is None:
            return self._load(place, holder, named[2] if named else None)
        if (holder.key, offset) not in self.state.fields:
            self.state.fields[holder.key, offset] = self._load(place, holder, named[2])
        return self.state.fields[holder.key, offset]

    def _load(self, place: Place, holder: Ref | None, descriptor: str | None) -> Value:
        value = super().read(place)
        if place.kind is not REFERENCE:
            return value
        reference = as_ref(value)
        if descriptor:
            self.declare(reference, descriptor)
        elif place.sort == ELEMENT and holder is not None:
            array = self.known_class(holder)
            if array and self.program.is_exact(array):
                self.learn({(CLASS, reference.key): ClassRecord.component.read(self.region, array)})
        return reference

    def _fold(self, holder: Ref | None, offset: int | None, place: Place, is_field: bool) -> Value | None:
        if not isinstance(holder, Constant) or offset is None:
            return None
        if place.sort == ELEMENT and holder.stable_depth:
            return self._value_in(holder, offset, place.kind, holder.stable_depth - 1, even_zero=False)
        field = self.program.field_at(holder.shape, offset) if is_field else None
        if field is None:
            return None
        stable = is_stable(field)
        final = is_truly_final(field) and (not field.is_static or self.is_initialized(holder))
        depth = len(field.descriptor) - len(field.descriptor.lstrip("[")) if stable else 0
        return self._value_in(holder, offset, field.kind, depth, even_zero=final) if final or stable else None

    def _value_in(
        self, holder: Constant, offset: int, kind: Kind, depth: int, even_zero: bool
    ) -> Value | None:
        value: Value
        if kind is REFERENCE:
            value = self.constant((*holder.path, offset), depth)
        else:
            bits = const(self.program.bits_at(holder.path, offset, kind.size), f"i{8 * kind.size}")
            value = kind.widen(bits) if kind.size < INT.size else bits
        return value if even_zero or value.known != 0 else None

    def linkage_field(self, holder: Value, offset: Value, kind: Kind) -> Value:
        """A handle's form and a form's entry may be replaced, but only by ones that mean the same."""
        value = None
        if isinstance(holder, Address) and isinstance(holder.reference, Constant) and offset.known:
            value = self._value_in(holder.reference, offset.known, kind, 0, even_zero=False)
        return super().linkage_field(holder, offset, kind) if value is None else value

    def write(self, place: Place, value: Value) -> None:
        named, offset = self._named_field(place), place.offset.known
        if named:
            place = place._replace(kind=named[1])
        if not self.code.reachable:
            return
        kind, holder = place.kind, place.holder.reference if isinstance(place.holder, Address) else None
        value = as_ref(value) if kind is REFERENCE else value.bits_as(kind.computed)
        as_read = kind.widen(kind.narrow(value)) if named and kind.size < INT.size else value
        if named and offset is not None and isinstance(holder, Virtual):
            self.state.objects[holder] = {**(self.state.contents(holder) or {}), offset: as_read}
            return
        clobbered = self.code.clobbered
        if kind is REFERENCE and value is not NULL:
            # Another processor may follow this reference at once, so the object's own stores stay before it.
            self.code.emit('fence syncscope("singlethread") release')
            super().write(place, value)
        else:
            atomics.store(place.address, kind.narrow(value), self.alias(place), place.order)
        if place.order or not (named or place.sort == ELEMENT):
            return
        self.code.clobbered = clobbered
        if named and holder is not None and offset is not None:
            self.state.fields = {key: known for key, known in self.state.fields.items() if key[1] != offset}
            self.state.fields[holder.key, offset] = as_read

    def allocate(self, klass: Value, size: Value) -> Value:
        if (
            klass.known
            and Shape.form.read(self.region, klass.known) == INSTANCE
            and not self.allocates_at_once
        ):
            fields = {field.offset: field for field in instance_fields(self.program.area.at(klass.known))}
            if len(fields) <= _MOST_VIRTUAL_FIELDS and not self.code.forked:
                virtual = Virtual(klass.known, fields, (self.state.activation.context, self.pc))
                self.state.objects[virtual] = {offset: _zero(field.kind) for offset, field in fields.items()}
                return address_of(virtual)
        return address_of(self._allocate_now(klass, size))

    def set_length(self, array: Value, length: Value) -> None:
        with self.code.unnoticed():
            super().set_length(array, length)
        assert isinstance(array, Address)
        self.learn({(ArrayHeader.length.name, array.reference.key): length})

    def _allocate_now(self, klass: Value, size: Value) -> Ref:
        with self.code.unnoticed():
            address = super().allocate(klass, size)
        reference = as_ref(reference_to(address))
        self.learn({(NOT_NULL, reference.key): True, ("address", reference.key): address})
        if klass.known:
            self.learn({(CLASS, reference.key): klass.known})
        return reference

    def materialize(self, virtual: Virtual) -> None:
        """Allocate an object, with those that it refers to. This comes between instructions."""
        self.begin()
        group = self.state.reachable([virtual])
        made = {each: self.make_real(each) for each in group}
        self.state.objects.update(made)
        with self.code.unnoticed():
            for each, contents in group.items():
                for offset, value in contents.items():
                    if not isinstance(each, Box):
                        self.initialize(made[each], each.fields[offset], self.state.resolve(value))
                    self.state.fields[made[each].key, offset] = self.state.resolve(value)

    def make_real(self, virtual: Virtual) -> Ref:
        return self._allocate_now(const(virtual.shape), Shape.size.load(virtual.shape))

    def initialize(self, holder: Ref, field: JavaField, value: Value) -> None:
        """A new object is young, or else its cards are dirty already, so it needs no barrier."""
        if value.known != 0:
            stored = field.kind.narrow(value.bits_as(field.kind.computed))
            memory.store(
                address_of(holder) + field.offset, stored, self._field_alias(field.name, field.offset)
            )

    def require_allocated(self, values: list[Value | None]) -> None:
        for value in values:
            if isinstance(value, Virtual) and self.state.contents(value) is not None:
                raise Escapes(value)
