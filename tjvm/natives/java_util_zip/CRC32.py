"""java.util.zip.CRC32."""

import ctypes
import zlib
from typing import TYPE_CHECKING

from tjvm.natives.host.calls import memory
from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread


@native("updateBytes0")
def update_bytes(thread: JavaThread, checksum: int, array: JavaObject, start: int, count: int) -> int:
    return _update(checksum, array.data(start, count))


@native("updateByteBuffer0")
def update_buffer(thread: JavaThread, checksum: int, address: int, start: int, count: int) -> int:
    return _update(checksum, memory(thread, address + start, count))


def _update(checksum: int, data: memoryview) -> int:
    return ctypes.c_int(zlib.crc32(data, checksum)).value
