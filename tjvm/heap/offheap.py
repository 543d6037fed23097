"""Memory outside the Java heap: what Unsafe allocates, and files that the program maps."""

import ctypes
import functools
import mmap
import os
from collections.abc import Callable
from typing import NamedTuple

from tjvm.codegen.records import Long, Record
from tjvm.heap.region import FILE_WINDOW, MB, OFF_HEAP, Region
from tjvm.heap.spaces import OFF_HEAP_STATE

_MAP_FIXED = 0x10
_IN_USE = -1
_DISCARD_FROM = MB


class Mapping(NamedTuple):
    descriptor: int
    offset: int
    size: int
    writable: bool
    shared: bool


class _State(Record):
    used = Long()
    free_lists = Long(count=160)  # one for each size class


class _Block(Record):
    """Comes just before the memory that is handed out, and keeps it aligned as malloc does."""

    capacity = Long()
    link = Long()  # the next free block of its size class, or _IN_USE


def _size_class(size: int) -> tuple[int, int]:
    """The index and capacity of a class. There are four to each doubling, so a fifth is wasted at most."""
    shift = max((size - 1).bit_length() - 3, 4)
    steps = max(-(-size >> shift), 1)
    return 4 * (shift - 4) + steps, steps << shift


def _whole_pages(size: int) -> int:
    return size + mmap.PAGESIZE - 1 & -mmap.PAGESIZE


@functools.cache
def _libc() -> ctypes.CDLL:
    libc = ctypes.CDLL(None, use_errno=True)
    libc.mmap.restype = ctypes.c_ssize_t
    libc.mmap.argtypes = [ctypes.c_void_p, ctypes.c_size_t, *[ctypes.c_int] * 3, ctypes.c_int64]
    return libc


class OffHeap:
    def __init__(self, region: Region) -> None:
        self._region = region
        self._state = _State(region, OFF_HEAP_STATE)
        self.mappings: dict[int, int] = region.mirrored({})  # the size of each, by address
        self.on_map: Callable[[int, Mapping | None], None] | None = None  # told None when one is removed

    def used_range(self) -> range:
        return range(OFF_HEAP.start, OFF_HEAP.start + self._state.used)

    def allocate(self, size: int) -> int:
        """The contents are undefined, as malloc's are."""
        if not 0 <= size <= len(OFF_HEAP):
            raise MemoryError(f"Unable to allocate {size} bytes")
        index, capacity = _size_class(size)
        head = self._free_list(index)
        block = _Block(self._region, self._region.i64[head])
        if block.address:
            self._region.i64[head] = block.link
        else:
            block.address = self.used_range().stop
            if block.address + _Block.SIZE + capacity > OFF_HEAP.stop:
                raise MemoryError(f"Unable to allocate {size} bytes")
            self._state.used += _Block.SIZE + capacity
        block.capacity, block.link = capacity, _IN_USE
        return block.address + _Block.SIZE

    def reallocate(self, address: int, size: int) -> int:
        if not address:
            return self.allocate(size)
        capacity = self._block_of(address).capacity
        if capacity // 2 <= size <= capacity:
            return address
        moved = self.allocate(size)
        self._region.mapping.move(moved, address, min(size, capacity))
        self.free(address)
        return moved

    def free(self, address: int) -> None:
        """Raises ValueError for an address that is not allocated."""
        if not address:
            return
        block = self._block_of(address)
        stop = address + block.capacity
        if block.capacity >= _DISCARD_FROM:
            self._region.discard(_whole_pages(address), stop & -mmap.PAGESIZE)
        if stop == self.used_range().stop:
            self._state.used = block.address - OFF_HEAP.start
        else:
            head = self._free_list(_size_class(block.capacity)[0])
            block.link, self._region.i64[head] = self._region.i64[head], block.address

    def _free_list(self, index: int) -> int:
        return (OFF_HEAP_STATE + _State.free_lists.offset >> 3) + index

    def _block_of(self, address: int) -> _Block:
        block = _Block(self._region, address - _Block.SIZE)
        if block.address not in self.used_range() or address % _Block.SIZE or block.link != _IN_USE:
            raise ValueError(f"{address:#x} is not allocated")
        return block

    def map_file(self, descriptor: int, offset: int, size: int, writable: bool, shared: bool) -> int:
        """`offset` is a multiple of the page size. Raises OSError as mmap does, or MemoryError."""
        size = _whole_pages(size)
        address = FILE_WINDOW.start
        for start in sorted(self.mappings):
            if address + size <= start:
                break
            address = start + self.mappings[start]
        if address + size > FILE_WINDOW.stop:
            raise MemoryError("Map failed")
        mapping = Mapping(descriptor, offset, size, writable, shared)
        place(self._region, address, mapping)
        self.mappings[address] = size
        if self.on_map:
            self.on_map(address, mapping)
        return address

    def unmap(self, address: int, size: int) -> None:
        if self.mappings.get(address) != _whole_pages(size):
            raise ValueError(f"{address:#x} is not a mapping of {size} bytes")
        if self.on_map:
            self.on_map(address, None)
        vacate(self._region, address, self.mappings.pop(address))

    def sync(self, address: int, size: int) -> None:
        start = address & -mmap.PAGESIZE
        self._region.mapping.flush(start, address + size - start)


def place(region: Region, address: int, mapping: Mapping) -> None:
    """Map a file over part of this process's view of the region."""
    protection = mmap.PROT_READ | mmap.PROT_WRITE * mapping.writable
    flags = _MAP_FIXED | (mmap.MAP_SHARED if mapping.shared else mmap.MAP_PRIVATE)
    arguments = mapping.size, protection, flags, mapping.descriptor, mapping.offset
    if _libc().mmap(region.base + address, *arguments) == -1:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


def vacate(region: Region, address: int, size: int) -> None:
    """Bring the region's own pages back: a hole could be given to anything else in the process."""
    place(region, address, Mapping(region.descriptor, address, size, writable=True, shared=True))
