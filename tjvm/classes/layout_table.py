"""How an object of a class lies in the heap, as rows for people to read."""

from collections.abc import Iterator, Sequence

from tjvm.classes.field_layout import FieldOutline, place_fields
from tjvm.classfile import flags
from tjvm.classfile.descriptors import java_name
from tjvm.classfile.model import ClassFile
from tjvm.heap.kinds import BY_LETTER
from tjvm.heap.layout import Header, aligned

_HEADER = (
    (Header.lock.offset, "(mark word: lock state)"),
    (Header.hash.offset, "(mark word: identity hash)"),
    (Header.shape.offset, "(class)"),
)


def layout_table(lineage: Sequence[tuple[ClassFile, bool]]) -> Iterator[str]:
    """`lineage` goes from Object down to the class: each file, and whether the library holds it."""
    parts = [(offset, 4, label) for offset, label in _HEADER]
    placed: list[list[FieldOutline]] = []
    for file, is_boot in lineage:
        placed.append(place_fields(file, is_boot, placed))
        holder = file.name.rpartition("/")[2]
        parts += [
            (offset, BY_LETTER[descriptor[0]].size, f"{java_name(descriptor)} {holder}.{name}")
            for name, descriptor, access, offset in placed[-1]
            if not access & flags.STATIC
        ]
    size = aligned(max(offset + width for offset, width, _ in parts))
    yield "  offset  size"
    end = 0
    for offset, width, label in [*sorted(parts), (size, 0, "")]:
        if offset > end:
            yield f"  {end:>6}  {offset - end:>4}  (padding)"
        if width:
            yield f"  {offset:>6}  {width:>4}  {label}"
        end = offset + width
    yield f"  {size} bytes in all, {size - sum(width for _, width, _ in parts)} of them padding"
