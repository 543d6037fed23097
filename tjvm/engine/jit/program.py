"""The running program, as the compiler's process sees it through the region."""

import time
from collections.abc import Callable

from tjvm.classes.java_class import JavaClass
from tjvm.classes.members import JavaField, JavaMethod
from tjvm.classes.method_area import MethodArea
from tjvm.classes.records import ClassRecord, ClassState
from tjvm.classfile import flags
from tjvm.engine.jit.flow import Flow, Loop, Unsupported
from tjvm.engine.jit.records import (
    EXITS,
    LARGEST_FRAME,
    BranchProfile,
    Unit,
    profile_at,
    unit_at,
    unit_of_method,
)
from tjvm.heap.kinds import BY_LETTER, PRIMITIVES
from tjvm.heap.layout import ALIGNMENT_BITS, PRIMITIVE_ARRAY, REFERENCE_ARRAY, Header, Root
from tjvm.heap.region import CLASS_STATE

# The way to a constant object: a root, then the offset of each field that never changes. Objects move, so
# this is all that the compiler and its code may keep of one.
Path = tuple[int, ...]

_STABLE = "Ljdk/internal/vm/annotation/Stable;"
# Reflection and serialization may set other classes' final fields.
_TRUSTED_PACKAGES = (
    "java/lang",
    "java/lang/invoke",
    "sun/invoke",
    "jdk/internal/foreign",
    "jdk/internal/reflect",
)
_SET_BY_THE_VM = {"java/lang/System": ("in", "out", "err"), "java/lang/invoke/CallSite": ("target",)}


class Program:
    def __init__(self, area: MethodArea) -> None:
        self.area, self.region = area, area.region
        self._flows: dict[int, Flow | None] = {}
        self._sizes: dict[int, tuple[int, int]] = {}
        self._exits_top = EXITS.start
        self._final_classes: dict[tuple[int | None, str], int] = {}
        self._classes_seen = 0
        self.unit_sizes: dict[int, int] = {}  # in instructions, inlined ones too

    def flow(self, method: JavaMethod) -> Flow | None:
        """None for a method that cannot be compiled."""
        if method.address not in self._flows:
            has_code = not (method.is_native or method.is_abstract)
            code = method.info.code if has_code and method.frame_size < LARGEST_FRAME - 64 else None
            try:
                self._flows[method.address] = Flow(code) if code else None
            except Unsupported:
                self._flows[method.address] = None
        return self._flows[method.address]

    def size_that_ran(self, method: JavaMethod, flow: Flow) -> int:
        """The instructions in those blocks that the profile has seen a way to."""
        count = Unit.count.read(self.region, unit_of_method(method.address))
        counted_at, size = self._sizes.get(method.address, (0, 0))
        if not counted_at <= count <= 2 * counted_at:  # it changes less and less often
            size = self._measure(method, flow)
            self._sizes[method.address] = count, size
        return size

    def _measure(self, method: JavaMethod, flow: Flow) -> int:
        reached, size, code = {0}, 0, method.code
        for block in flow.blocks:
            if block.start in reached:
                size += len(block.instructions)
                last, following = block.instructions[-1], [each.start for each in block.successors]
                if last.mnemonic.startswith("if"):
                    profile = BranchProfile(self.region, profile_at(code + last.bci))
                    following = [last.operands[0]] * bool(profile.taken)
                    following += [last.bci + last.length] * bool(profile.skipped)
                reached.update(following)
        return size

    def trips(self, code: int, loop: Loop) -> float:
        """How many times a loop has gone round for each time that it was left."""
        left = 0
        for block in loop.blocks:
            last = block.instructions[-1]
            if last.mnemonic.startswith("if"):
                profile = BranchProfile(self.region, profile_at(code + last.bci))
                left += profile.taken * (last.operands[0] not in loop.starts)
                left += profile.skipped * (last.bci + last.length not in loop.starts)
        return max(Unit.count.read(self.region, unit_at(code + loop.start)), 0) / max(left, 1) + 1

    def store_exit(self, data: bytes) -> int:
        address = self._exits_top
        if address + len(data) > EXITS.stop:
            raise MemoryError("no room for more exits")
        self.region.write(address, data)
        self._exits_top += len(data)
        return address

    def inspect[Seen](self, look: Callable[..., Seen], *paths: Path) -> Seen:
        """`look` is given the objects' addresses. It runs again if a collection came in between."""
        heap = self.area.heap.state
        while True:
            collections = heap.collections
            if not heap.lock:
                seen = look(*map(self._follow, paths))
                if not heap.lock and heap.collections == collections:
                    return seen
            time.sleep(0.0002)

    def _follow(self, path: Path) -> int:
        reference = Root.reference.read(self.region, path[0])
        for offset in path[1:]:
            reference = self.region.u32[(reference << ALIGNMENT_BITS) + offset >> 2]
        return reference << ALIGNMENT_BITS

    def shape_of(self, path: Path) -> int:
        """0 for null."""
        return self.inspect(lambda address: Header.shape.read(self.region, address), path)

    def bits_at(self, path: Path, offset: int, size: int) -> int:
        data = self.inspect(lambda address: self.region.read(address + offset, size), path)
        return int.from_bytes(data, "little")

    def exact_class(self, descriptor: str, user: JavaClass) -> int:
        """The one class that an object of this type can have, if there is one and the compiler has met it."""
        if descriptor[0] == "[":
            if descriptor[1] in "L[":
                component = self.exact_class(descriptor[1:], user)
                return component and ClassRecord.array.read(self.region, component)
            index = PRIMITIVES.index(BY_LETTER[descriptor[1]])
            return ClassState.primitive_arrays.read(self.region, CLASS_STATE + 4 * index)
        for klass in list(self.area.classes.values())[self._classes_seen :]:
            self._classes_seen += 1
            if not klass.is_array and not klass.hidden and self.is_exact(klass.address):
                self._final_classes[_scope(klass.name, klass), klass.name] = klass.address
        return self._final_classes.get((_scope(descriptor[1:], user), descriptor[1:-1]), 0)

    def is_exact(self, klass: int) -> bool:
        """Whether it has no subtypes."""
        record = ClassRecord(self.region, klass)
        if record.form == REFERENCE_ARRAY:
            return self.is_exact(record.component)
        return record.form == PRIMITIVE_ARRAY or bool(record.access & flags.FINAL)

    def field_at(self, shape: int, offset: int) -> JavaField | None:
        owner = ClassRecord.statics_of.read(self.region, shape)
        holders = [self.area.at(owner)] if owner else self.area.at(shape).ancestors
        fields = (field for holder in holders for field in holder.fields if field.is_static == bool(owner))
        return next((field for field in fields if field.offset == offset), None)


def _scope(name: str, user: JavaClass) -> int | None:
    """Only the library may define the java packages, so their names mean the same to every loader."""
    return None if name.startswith("java/") else user.loader_id


def instance_fields(klass: JavaClass) -> list[JavaField]:
    return [field for holder in klass.ancestors for field in holder.fields if not field.is_static]


def is_stable(field: JavaField) -> bool:
    """The library's promise that a field, and the elements of arrays in it, change only from zero."""
    holder = field.holder
    return (
        not holder.application and not field.name.startswith("vm$") and _STABLE in field.info.annotation_types
    )


def is_truly_final(field: JavaField) -> bool:
    holder = field.holder
    if not field.is_final or field.name in _SET_BY_THE_VM.get(holder.name, ()):
        return False
    is_record = holder.super is not None and holder.super.name == "java/lang/Record"
    is_trusted = not holder.application and (
        holder.package in _TRUSTED_PACKAGES or "FieldUpdater" in holder.name
    )
    return field.is_static or holder.is_hidden or is_record or is_trusted
