"""The one mapping that holds all Java state. It is sparse: only touched pages take memory."""

import ctypes
import mmap
import os
from typing import Any

from tjvm import linux
from tjvm.codegen.records import Views

KB, MB, GB = 1 << 10, 1 << 20, 1 << 30
HUGE_PAGE = 2 * MB

# One page each for the records of which there is a single instance.
HEAP_STATE, CLASS_STATE, ENGINE_STATE, SEARCH_STATE = range(4 * KB, 20 * KB, 4 * KB)

THREADS = range(16 * MB, 80 * MB)
INTERNED = range(80 * MB, 81 * MB)
ROOTS = range(96 * MB, 224 * MB)
METHOD_AREA = range(256 * MB, 768 * MB)
CODE = range(768 * MB, 896 * MB)
CARDS = range(896 * MB, 1 * GB)
COMPILED = range(1 * GB, 2 * GB)  # the JIT's: machine code, and its records of methods
SITE_SCALE = 4  # each byte of code has this many bytes of notes, at its own address times this
SITES = range(CODE.start * SITE_SCALE, CODE.stop * SITE_SCALE)
HEAP = range(4 * GB, 32 * GB)  # a compressed reference reaches no further
OFF_HEAP = range(32 * GB, 64 * GB)
FILE_WINDOW = range(64 * GB, 128 * GB)
COLLECTOR_SCRATCH = range(128 * GB, 192 * GB)
SEARCH_SCRATCH = range(192 * GB, 384 * GB)
PROFILES = range(384 * GB, 388 * GB)  # the JIT's: what each instruction has met
STACKS = range(388 * GB, 1024 * GB)

_GAP = 64 * GB


def _address_of(mapping: mmap.mmap) -> int:
    return ctypes.addressof(ctypes.c_char.from_buffer(mapping))


class Region(Views):
    def __init__(self, descriptor: int | None = None) -> None:
        """Make a new region, or map the one behind another process's descriptor."""
        if descriptor is None:
            descriptor = linux.memory_file("tjvm")
            os.fchmod(descriptor, 0o600)
            os.ftruncate(descriptor, STACKS.stop + HUGE_PAGE)
        self.descriptor = descriptor
        # Linux places mappings downwards. The gap keeps later ones above the region, with the earlier
        # ones: LLVM maps an object's sections one by one, and they must lie within 2 GB of each other.
        with mmap.mmap(descriptor, _GAP):
            # A second try that is longer by the excess starts on a huge page.
            with mmap.mmap(descriptor, STACKS.stop) as trial:
                excess = _address_of(trial) % HUGE_PAGE
            self.mapping = mmap.mmap(descriptor, STACKS.stop + excess)
        self.base = _address_of(self.mapping)
        self.tables: list[Any] = []
        super().__init__(self.mapping)

    def mirrored[Table: (dict[Any, Any], list[Any], set[Any])](self, table: Table) -> Table:
        """Register a Python container that goes with the region's contents, so that snapshots rewind it.

        They copy it shallowly: its items must be immutable, or registered too, and never handles."""
        self.tables.append(table)
        return table

    def write(self, address: int, data: bytes | memoryview) -> None:
        self.bytes[address : address + len(data)] = data

    def read(self, address: int, size: int) -> bytes:
        return self.mapping[address : address + size]

    def discard(self, start: int, stop: int) -> None:
        """Give whole pages back to the system. They read as zeros afterwards."""
        self.mapping.madvise(mmap.MADV_REMOVE, start, stop - start)

    def close(self) -> None:
        """Free the memory now, rather than when the last view of it is dropped."""
        os.ftruncate(self.descriptor, 0)
        os.close(self.descriptor)
