"""Knowing which pages have been written, so that going back to an earlier heap copies only those.

The pages are mapped again as copy-on-write. Linux then notices every write, whoever makes it, and
/proc/self/pagemap tells which pages have become the process's own. No other process sees those.
"""

import contextlib
import mmap
import os
import re
from collections.abc import Iterable
from typing import Self

from tjvm.heap.offheap import Mapping, place, vacate
from tjvm.heap.region import KB, Region

_PAGE = mmap.PAGESIZE
_WORTH_TRACKING = 64 * KB
_ENTRY = 8  # bytes in the page map. The last says: present (0x80), swapped (0x40), still the file's (0x20)
_OWN_PAGES = re.compile(rb"[\x40-\x5f\x80-\x9f]+")


class PageMap:
    def __init__(self, region: Region) -> None:
        self._region, self._descriptor = region, None
        with contextlib.suppress(OSError):  # some sandboxes have none
            self._descriptor = os.open("/proc/self/pagemap", os.O_RDONLY)
        self.works = self._descriptor is not None and self._sees_a_write()

    def _sees_a_write(self) -> bool:
        """Under an emulator, the map may be about other addresses. The region's first page holds nothing."""
        page = range(_PAGE)
        _make_private(self._region, page)
        before = self.written(page)
        self._region.bytes[0] = 0
        after = self.written(page)
        vacate(self._region, 0, _PAGE)
        return (before, after) == ([], [page])

    def written(self, pages: range) -> list[range]:
        assert self._descriptor is not None
        first = self._region.base + pages.start
        entries = os.pread(self._descriptor, len(pages) // _PAGE * _ENTRY, first // _PAGE * _ENTRY)
        runs = _OWN_PAGES.finditer(entries[_ENTRY - 1 :: _ENTRY])
        return [pages[run.start() * _PAGE : run.end() * _PAGE] for run in runs]

    def close(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)


class Pristine:
    """A copy of the whole pages of some ranges. While it is laid, the region differs from it only in
    the pages that have been written."""

    def __init__(self, region: Region, page_map: PageMap, ranges: Iterable[range] = ()) -> None:
        self._region, self._page_map = region, page_map
        large = (each for each in ranges if page_map.works and len(each) >= _WORTH_TRACKING)
        self._copies = {each.start: memoryview(region.read(each.start, len(each) & -_PAGE)) for each in large}

    def lay(self) -> Self:
        for start, copy in self._copies.items():
            self._region.write(start, copy)
            _make_private(self._region, range(start, start + len(copy)))
        return self

    def lift(self) -> None:
        """Share the pages again, as they are now."""
        region = self._region
        for start, copy in self._copies.items():
            written = self._page_map.written(range(start, start + len(copy)))
            contents = [(run.start, region.read(run.start, len(run))) for run in written]
            vacate(region, start, len(copy))
            for address, content in contents:
                region.write(address, content)

    def changed(self, used: range) -> list[range]:
        """The parts of a range that may differ from the copy, or lie beyond it."""
        size = len(self._copies.get(used.start, b""))
        return [*self._page_map.written(used[:size]), used[size:]] if size else [used]

    def undo_writes(self) -> None:
        for start, copy in self._copies.items():
            for run in self._page_map.written(range(start, start + len(copy))):
                self._region.bytes[run.start : run.stop] = copy[run.start - start : run.stop - start]


def _make_private(region: Region, pages: range) -> None:
    place(
        region, pages.start, Mapping(region.descriptor, pages.start, len(pages), writable=True, shared=False)
    )
