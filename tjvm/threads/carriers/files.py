"""Mapped files. They lie over the region in one process only, so each carrier maps them again."""

import contextlib
import os
from collections.abc import Sequence

from tjvm.heap.offheap import Mapping, place, vacate
from tjvm.heap.region import Region


class SharedFiles:
    """The first process's list."""

    def __init__(self) -> None:
        self.version = 0
        self.by_address: dict[int, tuple[int, ...]] = {}  # the version that added it, then a Mapping
        self.unshareable: set[int] = set()  # while there are any, no thread may leave

    def note(self, address: int, mapping: Mapping | None) -> None:
        self.version += 1
        self.unshareable.discard(address)
        if former := self.by_address.pop(address, None):
            os.close(former[1])
        if mapping is None:
            return
        if mapping.shared or not mapping.writable:  # or each process would write to its own copy
            with contextlib.suppress(OSError):
                # Closing a duplicate would drop the program's locks on the file. Closing a path does not.
                path = os.open(f"/proc/self/fd/{mapping.descriptor}", os.O_PATH)
                self.by_address[address] = (self.version, path, *mapping[1:])
                return
        self.unshareable.add(address)

    def close(self) -> None:
        for address in list(self.by_address):
            self.note(address, None)


class MappedFiles:
    """A carrier's copy."""

    def __init__(self, region: Region) -> None:
        self._region = region
        self._sizes: dict[tuple[int, int], int] = {}  # by address and version

    def update(self, by_address: dict[int, Sequence[int]]) -> None:
        wanted = {(address, version): rest for address, (version, *rest) in by_address.items()}
        for key in self._sizes.keys() - wanted.keys():
            vacate(self._region, key[0], self._sizes.pop(key))
        for key in wanted.keys() - self._sizes.keys():
            path, offset, size, writable, shared = wanted[key]
            with open(f"/proc/{os.getppid()}/fd/{path}", "r+b" if writable else "rb", buffering=0) as file:
                place(
                    self._region, key[0], Mapping(file.fileno(), offset, size, bool(writable), bool(shared))
                )
            self._sizes[key] = size
