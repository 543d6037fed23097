"""Handles: how Python holds on to objects that the collector may move."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING
from weakref import ref

from tjvm.heap.layout import ALIGNMENT_BITS
from tjvm.heap.spaces import HANDLES

if TYPE_CHECKING:
    from tjvm.heap.heap import Heap

_PRUNE_AT = 256


class Handle:
    """A root for as long as it lives. A collection updates its address."""

    __slots__ = ("__weakref__", "address", "heap")

    def __init__(self, heap: Heap, address: int) -> None:
        self.heap = heap
        self.address = address
        handles = heap.handles
        made = handles.made
        made.append(ref(self))
        if len(made) > handles.prune_at:
            handles.prune()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Handle) and self.address == other.address

    __hash__ = None  # type: ignore[assignment]  # the address changes


class Handles:
    """Dropped handles are swept up in batches, which is far cheaper than a finaliser for each."""

    __slots__ = ("made", "prune_at")

    def __init__(self) -> None:
        self.made: list[ref[Handle]] = []
        self.prune_at = _PRUNE_AT

    def prune(self) -> None:
        self.made = [each for each in self.made if each() is not None]
        self.prune_at = 2 * len(self.made) + _PRUNE_AT

    def forget(self) -> None:
        """After a snapshot is restored, the handles made until then refer to nothing."""
        self.made.clear()

    @contextmanager
    def as_roots(self, heap: Heap) -> Iterator[None]:
        """Show the handles to the kernel for the length of a collection."""
        live = [handle for each in self.made if (handle := each()) is not None]
        cells = heap.region.u32
        heap.state.handle_count = len(live)
        for index, handle in enumerate(live, HANDLES >> 2):
            cells[index] = handle.address >> ALIGNMENT_BITS
        yield
        for index, handle in enumerate(live, HANDLES >> 2):
            handle.address = cells[index] << ALIGNMENT_BITS
        heap.state.handle_count = 0
