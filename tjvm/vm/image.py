"""The start-up image: a region in which the common library classes are already defined and resolved.

No Java code runs while it is built, so nothing of the process that built it can show in a later run.
"""

import hashlib
import marshal
import os
from struct import Struct
from typing import Any

from tjvm import cache, library, progress
from tjvm.classes.method_area import MethodArea
from tjvm.classfile.jimage import JImage
from tjvm.engine.kernel import Kernel
from tjvm.heap.heap import Heap
from tjvm.heap.region import SITES, Region
lazy from tjvm.vm.preloading import preload

_LENGTH = Struct("<Q")


def _empty(region: Region, kernel: Kernel) -> MethodArea:
    return MethodArea(region, Heap(region, kernel), JImage(library.MODULES), kernel.intrinsics)


def _tables(area: MethodArea) -> list[Any]:
    return [area.loaders.boot.classes, area.strings.interned, area.primitives, area.polymorphic]


def _build() -> bytes:
    region = Region()
    try:
        area = _empty(region, Kernel(region.base))
        preload(area)
        area.heap.collect(full=True)
        ranges = [each for each in (*area.used_ranges(), *area.heap.used_ranges()) if each.start not in SITES]
        spans = [(each.start, len(each)) for each in ranges]
        index = marshal.dumps((spans, _tables(area), area.mirrors.without_module))
        return b"".join([_LENGTH.pack(len(index)), index, *(region.read(*span) for span in spans)])
    finally:
        region.close()


def load(region: Region, kernel: Kernel) -> MethodArea:
    sources = cache.source_key("classfile", "classes", "vm/image.py", "vm/preloading.py", "vm/preloaded.py")
    key = hashlib.sha256(f"{kernel.source_key} {sources} {library.version()}".encode()).hexdigest()
    image = memoryview(cache.fetch("image", key, progress.shown("linking the class library", _build)))
    at = _LENGTH.size + _LENGTH.unpack_from(image)[0]
    spans, tables, without_module = marshal.loads(image[_LENGTH.size : at])
    for start, size in spans:
        os.pwrite(region.descriptor, image[at : at + size], start)  # cheaper than faulting each page in
        at += size
    area = _empty(region, kernel)
    for table, content in zip(_tables(area), tables, strict=True):
        table.update(content)
    area.mirrors.without_module += without_module
    return area
