"""What FileInputStream, FileOutputStream and RandomAccessFile do alike."""

import errno
import os
import stat
from collections.abc import Callable
from select import POLLIN, POLLOUT
from typing import TYPE_CHECKING

from tjvm.classes.errors import JavaError
from tjvm.natives.host.calls import IO_EXCEPTION, encoded, open_file, when_ready
from tjvm.natives.host.host import host_of
from tjvm.natives.host.status import failure

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.natives.host.resources import OpenFile
    from tjvm.threads.thread import JavaThread


def number_of(stream: JavaObject) -> int:
    number: int = stream["fd"]["fd"]
    if number == -1:
        raise JavaError(IO_EXCEPTION, "Stream Closed")
    return number


def file_of(thread: JavaThread, stream: JavaObject) -> OpenFile:
    return host_of(thread).file(number_of(stream))


async def open_stream(thread: JavaThread, stream: JavaObject, name: str, flags: int) -> None:
    host = host_of(thread)
    try:
        number = await open_file(thread, encoded(name), flags)
        if stat.S_ISDIR(host.file(number).status().mode):
            host.close(number)
            raise failure(errno.EISDIR)
    except OSError as error:
        raise JavaError("java/io/FileNotFoundException", f"{name} ({error.strerror})") from None
    descriptor = stream["fd"]
    descriptor["fd"], descriptor["append"] = number, bool(flags & os.O_APPEND)


def _check_range(array: JavaObject, start: int, count: int) -> None:
    if start < 0 or count < 0 or start + count > array.length:
        raise JavaError("java/lang/IndexOutOfBoundsException")


async def _transfer(
    thread: JavaThread, stream: JavaObject, events: int, attempt: Callable[[OpenFile], int]
) -> int:
    while True:
        try:
            return await when_ready(thread, number_of(stream), events, attempt)
        except InterruptedError:
            pass
        except OSError:
            number_of(stream)  # it may have been closed meanwhile
            raise


async def read_byte(thread: JavaThread, stream: JavaObject) -> int:
    byte = memoryview(bytearray(1))
    return byte[0] if await _transfer(thread, stream, POLLIN, lambda file: file.read(byte)) else -1


async def read_bytes(
    thread: JavaThread, stream: JavaObject, array: JavaObject, start: int, count: int
) -> int:
    _check_range(array, start, count)
    if not count:
        return 0
    return await _transfer(thread, stream, POLLIN, lambda file: file.read(array.data(start, count))) or -1


async def write_byte(thread: JavaThread, stream: JavaObject, value: int) -> None:
    await _transfer(thread, stream, POLLOUT, lambda file: file.write(memoryview(bytes([value & 0xFF]))))


async def write_bytes(
    thread: JavaThread, stream: JavaObject, array: JavaObject, start: int, count: int
) -> None:
    def write_some(file: OpenFile) -> int:
        return file.write(array.data(start, count))

    _check_range(array, start, count)
    while count:
        written = await _transfer(thread, stream, POLLOUT, write_some)
        start, count = start + written, count - written
