"""Where the young objects of a state lie. An equal state has the same objects, but maybe elsewhere."""

from bisect import bisect
from functools import cached_property

from tjvm.heap.layout import ALIGNMENT_BITS
from tjvm.heap.spaces import EDEN


class Layout:
    def __init__(self, met: bytes = b"") -> None:
        """`met` has a Met record for each object, in canonical order."""
        self.met = met
        numbers = memoryview(met).cast("I")
        self._references, self._sizes = numbers[::2], numbers[1::2]

    @cached_property
    def _by_address(self) -> list[int]:
        return sorted(range(len(self._references)), key=self._references.__getitem__)

    def carry_over(self, location: int, other: Layout) -> int:
        """The same variable in an equal state. 0 if it is in an object that has yet to be made."""
        if location not in EDEN:
            return location
        before = bisect(self._by_address, location >> ALIGNMENT_BITS, key=self._references.__getitem__)
        if not before:
            return 0
        number = self._by_address[before - 1]
        offset = location - (self._references[number] << ALIGNMENT_BITS)
        return (other._references[number] << ALIGNMENT_BITS) + offset if offset < self._sizes[number] else 0
