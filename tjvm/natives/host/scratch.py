"""The contents of a sandbox's files. One anonymous file holds them all, each in an extent of its own."""

import ctypes
import errno
import os
from typing import TYPE_CHECKING

from tjvm.linux import checked, libc, memory_file
from tjvm.natives.host.resources import SystemFile

if TYPE_CHECKING:
    pass

LIMIT = 1 << 30  # for the sizes of all files together, and so for each extent
_SIZE = 1 << 62  # sparse
_PUNCH_HOLE = 0x3


class Scratch(SystemFile):
    def __init__(self) -> None:
        super().__init__(memory_file("tjvm-scratch"))
        self.load({})

    def load(self, contents: dict[int, bytes]) -> None:
        self.truncate(0)
        self.truncate(_SIZE)
        self.sizes = {start: len(data) for start, data in contents.items()}  # by where each extent starts
        self._total = sum(self.sizes.values())
        for start, data in contents.items():
            self.write_at(memoryview(data), start)

    def save(self) -> dict[int, bytes]:
        return {start: os.pread(self.descriptor, size, start) for start, size in self.sizes.items()}

    def new_extent(self) -> int:
        start = (len(self.sizes) + 1) * LIMIT
        self.sizes[start] = 0
        return start

    def resize(self, start: int, size: int) -> None:
        growth = size - self.sizes[start]
        if self._total + growth > LIMIT:
            raise OSError(errno.ENOSPC, f"The sandbox holds no more than {LIMIT >> 20} MB of files")
        if growth < 0:
            hole = ctypes.c_int64(start + size), ctypes.c_int64(-growth)
            checked(libc.fallocate(self.descriptor, _PUNCH_HOLE, *hole))
        self.sizes[start] = size
        self._total += growth
