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
from tjvm.heap.region import GB, KB, Region

_PAGE = mmap.PAGESIZE
_WORTH_TRACKING = 64 * KB
_MOST_TRACKED = GB  # of one range, since a system call moves less than two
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
    """The whole pages of some ranges, as they are when it is first laid. While it is laid, the region's file
    keeps them so."""

    def __init__(self, region: Region, page_map: PageMap, ranges: Iterable[range] = ()) -> None:
        self._region, self._page_map = region, page_map
        large = (each for each in ranges if page_map.works and len(each) >= _WORTH_TRACKING)
        self._pages = {each.start: each[: min(len(each), _MOST_TRACKED) & -_PAGE] for each in large}
        self._lifted: dict[int, bytes] = {}

    def lay(self) -> Self:
        for start, content in self._lifted.items():
            self._region.write(start, content)
        for pages in self._pages.values():
            _make_private(self._region, pages)
        return self

    def lift(self) -> None:
        """Share the pages again, as they are now."""
        region = self._region
        for start, pages in self._pages.items():
            if start not in self._lifted:
                self._lifted[start] = os.pread(region.descriptor, len(pages), start)
            for run in self._page_map.written(pages):
                os.pwrite(region.descriptor, region.bytes[run.start : run.stop], run.start)
            vacate(region, start, len(pages))

    def changed(self, used: range) -> list[range]:
        """The parts of a range that have been written, or lie beyond these pages."""
        pages = self._pages.get(used.start)
        return [*self._page_map.written(pages), used[len(pages) :]] if pages else [used]

    def undo_writes(self) -> None:
        region = self._region
        for pages in self._pages.values():
            for run in self._page_map.written(pages):
                os.preadv(region.descriptor, [region.bytes[run.start : run.stop]], run.start)


def _make_private(region: Region, pages: range) -> None:
    place(
        region, pages.start, Mapping(region.descriptor, pages.start, len(pages), writable=True, shared=False)
    )
