"""Where each field goes in an object."""

from __future__ import annotations

from collections.abc import Sequence

from tjvm.heap.kinds import BY_LETTER

# Fields that the VM adds to library classes: (name, descriptor).
INJECTED = {
    "java/lang/Class": [("vm$class", "I"), ("vm$nestHost", "Ljava/lang/Class;")],
    "java/lang/ClassLoader": [("vm$id", "I")],
    "java/lang/invoke/MemberName": [("vm$target", "I")],  # a method's record, or a field's offset
}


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
