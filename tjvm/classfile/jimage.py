"""Reads a jimage, the JDK's `lib/modules`, through the perfect hash table that the file carries."""

import mmap
import os
from collections.abc import Iterator
from struct import Struct, iter_unpack

_HEADER = Struct("=7I")
_MAGIC = 0xCAFEDADA
_VERSION = 0x10000
_HASH_MULTIPLIER = 0x01000193
# The attributes of a resource's location, by kind.
_MODULE, _PARENT, _BASE, _EXTENSION, _OFFSET, _COMPRESSED_SIZE, _SIZE = range(1, 8)


def _hash(name: bytes, seed: int) -> int:
    for byte in name:
        seed = (seed * _HASH_MULTIPLIER ^ byte) & 0x7FFFFFFF
    return seed


class JImage:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = os.fspath(path)
        with open(path, "rb") as file:
            self._map = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        magic, version, _, _, slots, locations_size, strings_size = _HEADER.unpack_from(self._map)
        if (magic, version) != (_MAGIC, _VERSION):
            raise ValueError(f"{self.path} is not a version 1.0 jimage")
        self._locations = _HEADER.size + 8 * slots
        self._strings = self._locations + locations_size
        self._resources = self._strings + strings_size
        tables = memoryview(self._map)[_HEADER.size : self._locations].cast("i")
        self._redirects, self._offsets = tables[:slots], tables[slots:]
        self._modules: dict[str, str | None] = {}

    def find(self, name: str) -> bytes | None:
        """The resource with a name like "/java.base/java/lang/Object.class"."""
        span = self.locate(name)
        return None if span is None else self._map[span[0] : span[0] + span[1]]

    def locate(self, name: str) -> tuple[int, int] | None:
        """A resource's offset in the file, and its size."""
        key, slots = name.encode("utf-8", "surrogatepass"), len(self._offsets)
        redirect = self._redirects[_hash(key, _HASH_MULTIPLIER) % slots]
        if redirect == 0:
            return None
        location = self._location(-1 - redirect if redirect < 0 else _hash(key, redirect) % slots)
        if self._name(location) != key:
            return None
        if location[_COMPRESSED_SIZE]:
            raise ValueError(f"{self.path} is compressed, which tjvm does not support")
        return self._resources + location[_OFFSET], location[_SIZE]

    def module_of(self, package: str) -> str | None:
        """The module that holds the classes of a package like "java/lang"."""
        if package not in self._modules:
            entries = iter_unpack("=II", self.find("/packages/" + package.replace("/", ".")) or b"")
            holders = (self._string(module).decode() for is_empty, module in entries if not is_empty)
            self._modules[package] = next(holders, None)
        return self._modules[package]

    def names(self) -> Iterator[str]:
        """Every resource of every module, without the image's own directory entries."""
        for slot in range(len(self._offsets)):
            name = self._name(self._location(slot)).decode()
            if name.split("/")[1] not in ("modules", "packages"):
                yield name

    def _location(self, slot: int) -> list[int]:
        data, at = self._map, self._locations + self._offsets[slot]
        attributes = [0] * 8
        while (header := data[at]) >> 3:
            end = at + 2 + (header & 7)
            attributes[header >> 3] = int.from_bytes(data[at + 1 : end], "big")
            at = end
        return attributes

    def _string(self, offset: int) -> bytes:
        start = self._strings + offset
        return self._map[start : self._map.find(b"\0", start)]

    def _name(self, location: list[int]) -> bytes:
        module, parent, base, extension = map(self._string, location[_MODULE : _EXTENSION + 1])
        return (
            (module and b"/" + module + b"/")
            + (parent and parent + b"/")
            + base
            + (extension and b"." + extension)
        )
