"""Writes the records of a new class: layout, tables and code (JVMS 5.3.5 and 5.4.2)."""

import marshal
from array import array
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tjvm.classes.field_layout import FieldOutline, place_fields
from tjvm.classes.java_class import JavaClass
from tjvm.classes.method_code import write_methods
from tjvm.classes.records import DISPLAY_DEPTH, ClassRecord, PoolEntry, Statics, interface_bit
from tjvm.classfile import flags, pool
from tjvm.heap import layout
from tjvm.heap.kinds import BOOLEAN, REFERENCE
from tjvm.heap.layout import Header, aligned

if TYPE_CHECKING:
    from tjvm.classes.loaders import Loader
    from tjvm.classes.method_area import MethodArea
    from tjvm.classfile.model import ClassFile

_REFERENCE_FORMS = {
    "java/lang/ref/FinalReference": layout.FINAL,
    "java/lang/ref/SoftReference": layout.SOFT,
    "java/lang/ref/WeakReference": layout.WEAK,
    "java/lang/ref/PhantomReference": layout.PHANTOM,
}
_VISIBILITY = flags.PUBLIC | flags.PROTECTED | flags.PRIVATE
_WORD = 4


def define_class(
    area: MethodArea,
    loader: Loader,
    file: ClassFile,
    superclass: JavaClass | None,
    interfaces: Sequence[JavaClass],
    *,
    hidden: bool = False,
    from_library: bool = False,
) -> JavaClass:
    """The class has no mirror and no statics yet, and no loader knows its name."""
    is_interface = file.access & flags.INTERFACE
    dispatched = [
        m for m in file.methods if not m.access & (flags.STATIC | flags.PRIVATE) and m.name[0] != "<"
    ]
    inherited_end = superclass.virtual_table_end if superclass else ClassRecord.SIZE
    record = _new_record(area, loader, superclass, interfaces, 0 if is_interface else len(dispatched))
    record.access, record.hidden = file.access, hidden
    if not is_interface:
        _join_display(record, superclass)
    record.form = _REFERENCE_FORMS.get(file.name, superclass.form if superclass else layout.INSTANCE)
    record.pool = area.allocate(len(file.pool) * PoolEntry.SIZE)

    inherited = [each.field_outlines for each in superclass.ancestors] if superclass else []
    fields = place_fields(file, loader.is_boot, inherited)
    _set_shape(area, record, superclass, [field for field in fields if not field[2] & flags.STATIC])

    first_offset = 0 if is_interface else inherited_end
    table_offsets = {method: first_offset + _WORD * index for index, method in enumerate(dispatched)}
    record.method_records = write_methods(area, record, file, table_offsets)

    suffix = f"0x{record.address:016x}"
    name = f"{file.name}+{suffix}" if hidden else file.name
    descriptor = f"L{file.name}.{suffix};" if hidden else f"L{name};"
    methods = [(method.name, method.descriptor, method.access) for method in file.methods]
    stored = None if from_library else (area.store(file.data), len(file.data))
    klass = _finish(area, record, name, descriptor, interfaces, fields, methods, stored)
    klass.file, klass.field_outlines, klass.method_outlines = file, fields, methods
    return klass


def define_array(area: MethodArea, component: JavaClass) -> JavaClass:
    interfaces = [area.boot("java/lang/Cloneable"), area.boot("java/io/Serializable")]
    record = _new_record(area, component.loader, area.boot("java/lang/Object"), interfaces)
    record.access = component.access & _VISIBILITY | flags.FINAL | flags.ABSTRACT
    record.component = component.address
    record.form = layout.REFERENCE_ARRAY if component.kind is REFERENCE else layout.PRIMITIVE_ARRAY
    record.element_shift = component.kind.shift
    component.array = record.address
    name = "[" + (component.descriptor if not component.is_hidden else f"L{component.name};")
    return _finish(area, record, name, "[" + component.descriptor, interfaces)


def define_primitive(area: MethodArea, name: str, letter: str) -> JavaClass:
    record = _new_record(area, area.loaders.boot, None, ())
    record.access = flags.PUBLIC | flags.FINAL | flags.ABSTRACT
    return _finish(area, record, name, letter, ())


def prepare(klass: JavaClass) -> None:
    """Give a class its static fields: zero, or their ConstantValue."""
    area, statics = klass.area, [field for field in klass.fields if field.is_static]
    # They live in an object of a class made for the purpose, which acts as a plain Object.
    root = area.boot("java/lang/Object")
    record = ClassRecord(area.region, area.store(area.region.read(root.address, root.virtual_table_end)))
    record.statics_of, record.mirror, record.superclass = klass.address, klass.mirror, root.address
    outlines = [("", "L", 0, Statics.failure.offset), *((f.name, f.descriptor, 0, f.offset) for f in statics)]
    _set_shape(area, record, None, outlines)
    holder = area.new_instance(record)
    klass.statics = klass.keep(holder)
    constants = klass.file.pool
    for field in statics:
        if index := field.info.constant_index:
            if constants.tags[index] == pool.STRING:
                holder.set(field, area.strings.literal(constants.string(index)))
            else:
                bits = constants.bits(index) & (
                    1 if field.kind is BOOLEAN else (1 << 8 * field.kind.size) - 1
                )
                area.region.write(holder.address + field.offset, bits.to_bytes(field.kind.size, "little"))


def _new_record(
    area: MethodArea,
    loader: Loader,
    superclass: JavaClass | None,
    interfaces: Sequence[JavaClass],
    new_methods: int = 0,
) -> ClassRecord:
    size = (superclass.virtual_table_end if superclass else ClassRecord.SIZE) + _WORD * new_methods
    record = ClassRecord(area.region, area.allocate(size))
    record.virtual_table_end = size
    record.loader_id, record.application = loader.id, not loader.is_library
    every = dict.fromkeys([*interfaces, *(above for direct in interfaces for above in direct.all_interfaces)])
    if superclass:
        record.superclass = superclass.address
        display = superclass.address + ClassRecord.display.offset
        area.region.write(
            record.address + ClassRecord.display.offset, area.region.read(display, 4 * DISPLAY_DEPTH)
        )
        every.update(dict.fromkeys(superclass.all_interfaces))
    table = [
        word for each in every for word in (each.address, area.allocate(_WORD * len(each.method_outlines)))
    ]
    record.interface_table, record.interface_count = area.store(array("I", table).tobytes()), len(every)
    record.interface_bits = sum({interface_bit(each.address) for each in every})
    return record


def _join_display(record: ClassRecord, superclass: JavaClass | None) -> None:
    depth = len(superclass.ancestors) if superclass else 0
    if depth < DISPLAY_DEPTH:
        record.display_offset = ClassRecord.display.offset + _WORD * depth
        record.views.u32[(record.address + record.display_offset) // _WORD] = record.address


def _set_shape(
    area: MethodArea, record: ClassRecord, superclass: JavaClass | None, fields: list[FieldOutline]
) -> None:
    ends = [offset + (8 if descriptor in "JD" else 1) for _, descriptor, _, offset in fields]
    record.size = aligned(max([superclass.size if superclass else Header.SIZE, *ends]))
    inherited = (
        area.region.read(superclass.references, _WORD * superclass.reference_count) if superclass else b""
    )
    own = array("I", sorted(offset for _, descriptor, _, offset in fields if descriptor[0] in "L["))
    offsets = inherited + own.tobytes()
    record.references, record.reference_count = area.store(offsets), len(offsets) // _WORD


def _finish(
    area: MethodArea,
    record: ClassRecord,
    name: str,
    descriptor: str,
    interfaces: Sequence[JavaClass],
    fields: Sequence[FieldOutline] = (),
    methods: Sequence[tuple[str, str, int]] = (),
    stored: tuple[int, int] | None = None,
) -> JavaClass:
    names = [each[:2] for each in methods]
    initializer = names.index(("<clinit>", "()V")) if ("<clinit>", "()V") in names else None
    has_bodies = any(not access & (flags.ABSTRACT | flags.STATIC) for _, _, access in methods)
    members = marshal.dumps(list(fields)), marshal.dumps(list(methods))  # few classes need theirs unpacked
    addresses = [each.address for each in interfaces]
    outline = marshal.dumps((name, descriptor, addresses, stored, initializer, has_bodies, *members))
    record.outline, record.outline_size = area.store(outline), len(outline)
    return area.at(record.address)
