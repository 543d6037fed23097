"""Where each field goes in an object."""

from collections.abc import Sequence

from tjvm.classes.records import Statics
from tjvm.classfile import flags
from tjvm.classfile.model import ClassFile
from tjvm.heap.kinds import BY_LETTER
from tjvm.heap.layout import Header

FieldOutline = tuple[str, str, int, int]  # name, descriptor, access, offset

# Fields that the VM adds to library classes: (name, descriptor).
INJECTED = {
    "java/lang/Class": [("vm$class", "I"), ("vm$nestHost", "Ljava/lang/Class;")],
    "java/lang/ClassLoader": [("vm$id", "I")],
    "java/lang/invoke/MemberName": [("vm$target", "I")],  # a method's record, or a field's offset
    "java/lang/invoke/ResolvedMethodName": [("vm$target", "I")],
}


def place_fields(
    file: ClassFile, is_boot: bool, inherited: Sequence[Sequence[FieldOutline]]
) -> list[FieldOutline]:
    """The class's own fields, given those of each superclass. Statics go into an object of their own."""
    fields = [(field.name, field.descriptor, field.access) for field in file.fields]
    if is_boot:
        fields += [(name, descriptor, flags.PRIVATE) for name, descriptor in INJECTED.get(file.name, ())]
    start = max(map(instance_end, inherited), default=Header.SIZE)
    offsets: dict[int, int] = {}
    for static, first in (0, start), (flags.STATIC, Statics.SIZE):
        indexes = [index for index, field in enumerate(fields) if field[2] & flags.STATIC == static]
        offsets.update(zip(indexes, lay_out([fields[index][:2] for index in indexes], first), strict=True))
    return [(*field, offsets[index]) for index, field in enumerate(fields)]


def instance_end(fields: Sequence[FieldOutline]) -> int:
    ends = (
        at + BY_LETTER[descriptor[0]].size
        for _, descriptor, access, at in fields
        if not access & flags.STATIC
    )
    return max(ends, default=Header.SIZE)


def lay_out(fields: Sequence[tuple[str, str]], start: int) -> list[int]:
    """The offset of each (name, descriptor).

    The widest go first, so that each is aligned, and narrow ones fill the gap that this may leave at
    the start. Fields of one size keep their order, after any of the VM's own."""
    sizes = [BY_LETTER[descriptor[0]].size for _, descriptor in fields]
    order = sorted(range(len(fields)), key=lambda i: (-sizes[i], not fields[i][0].startswith("vm$")))
    offsets = [0] * len(fields)
    gap = start
    gap_end = end = start + -start % max(sizes, default=1)
    for index in order:
        size = sizes[index]
        if (place := gap + -gap % size) + size <= gap_end:
            offsets[index], gap = place, place + size
        else:
            offsets[index], end = end, end + size
    return offsets
