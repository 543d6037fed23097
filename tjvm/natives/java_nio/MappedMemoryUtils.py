"""java.nio.MappedMemoryUtils. Addresses come aligned to pages."""

import ctypes
import mmap
from typing import TYPE_CHECKING

from tjvm.linux import checked, libc
from tjvm.natives.host.calls import io_native

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread


@io_native("isLoaded0")
def is_loaded(thread: JavaThread, address: int, size: int, pages: int) -> bool:
    resident = ctypes.create_string_buffer(pages)
    checked(libc.mincore(ctypes.c_void_p(thread.vm.region.base + address), ctypes.c_size_t(size), resident))
    return all(page & 1 for page in resident.raw)


@io_native("load0")
def load(thread: JavaThread, address: int, size: int) -> None:
    thread.vm.region.mapping.madvise(mmap.MADV_WILLNEED, address, size)


@io_native("unload0")
def unload(thread: JavaThread, address: int, size: int) -> None:
    thread.vm.region.mapping.madvise(mmap.MADV_DONTNEED, address, size)


@io_native("force0")
def force(thread: JavaThread, descriptor: JavaObject | None, address: int, size: int) -> None:
    thread.vm.heap.off_heap.sync(address, size)
