"""Java strings: making them, reading them and interning them."""

import sys
from functools import cached_property
from typing import TYPE_CHECKING

from tjvm.classes.objects import JavaObject
from tjvm.heap.layout import ALIGNMENT_BITS, STRONG, WEAKLY, ArrayHeader, Root
from tjvm.heap.region import INTERNED

if TYPE_CHECKING:
    from tjvm.classes.method_area import MethodArea

_LATIN1, _UTF16 = 0, 1
_WIDE = "utf-16-le" if sys.byteorder == "little" else "utf-16-be"


class Strings:
    def __init__(self, area: MethodArea) -> None:
        self._area = area
        self.interned: dict[str, int] = area.region.mirrored({})  # to roots
        self._weak: set[str] = area.region.mirrored(set())
        area.heap.after_collection.append(self._forget_dead)

    @cached_property
    def _offsets(self) -> tuple[int, int]:
        string = self._area.boot("java/lang/String")
        return string.field("value").offset, string.field("coder").offset

    def new(self, text: str) -> JavaObject:
        try:
            data, coder = text.encode("latin-1"), _LATIN1
        except UnicodeEncodeError:
            data, coder = text.encode(_WIDE, "surrogatepass"), _UTF16
        area, (value_at, coder_at) = self._area, self._offsets
        value = area.new_bytes(data)
        string = area.new_instance(area.boot("java/lang/String"))
        area.heap.write_reference(string.address + value_at, value.address)
        area.region.bytes[string.address + coder_at] = coder
        return string

    def text_at(self, address: int) -> str:
        region, (value_at, coder_at) = self._area.region, self._offsets
        value = region.u32[address + value_at >> 2] << ALIGNMENT_BITS
        data = region.read(value + ArrayHeader.SIZE, ArrayHeader.length.read(region, value))
        return data.decode(_WIDE if region.bytes[address + coder_at] else "latin-1", "surrogatepass")

    def literal_root(self, text: str) -> int:
        """The root of the interned string, which from now on stays."""
        if text not in self.interned:
            string = self.new(text)
            self.interned[text] = self._area.heap.roots.add(string.address)
        elif text in self._weak:
            self._weak.remove(text)
            Root.owner.write(self._area.region, self.interned[text], STRONG)
        return self.interned[text]

    def literal(self, text: str) -> JavaObject:
        return JavaObject(self._area, self._area.heap.roots.get(self.literal_root(text)))

    def intern(self, string: JavaObject) -> JavaObject:
        text, roots = string.text, self._area.heap.roots
        if text not in self.interned:
            self.interned[text] = roots.add(string.address, WEAKLY)
            self._weak.add(text)
        return JavaObject(self._area, roots.get(self.interned[text]))

    def _forget_dead(self, full: bool) -> None:
        roots = self._area.heap.roots
        dead = sorted(text for text in self._weak if not roots.get(self.interned[text])) if full else ()
        if dead:  # their roots will be used again
            self._area.region.discard(INTERNED.start, INTERNED.stop)
        for text in dead:
            self._weak.remove(text)
            roots.free(self.interned.pop(text))
