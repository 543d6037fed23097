"""java.io.RandomAccessFile."""

import os
from typing import TYPE_CHECKING

from tjvm.natives.host import streams
from tjvm.natives.host.calls import io_native
from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread

_FLAGS = {2: os.O_RDWR | os.O_CREAT, 4: os.O_SYNC, 8: os.O_DSYNC}  # by the class's own bits


@native("open0")
async def open_(thread: JavaThread, this: JavaObject, name: str, mode: int) -> None:
    await streams.open_stream(thread, this, name, sum(flag for bit, flag in _FLAGS.items() if mode & bit))


@io_native("read0")
async def read(thread: JavaThread, this: JavaObject) -> int:
    return await streams.read_byte(thread, this)


@io_native("readBytes0")
async def read_bytes(thread: JavaThread, this: JavaObject, array: JavaObject, start: int, count: int) -> int:
    return await streams.read_bytes(thread, this, array, start, count)


@io_native("write0")
async def write(thread: JavaThread, this: JavaObject, value: int) -> None:
    await streams.write_byte(thread, this, value)


@io_native("writeBytes0")
async def write_bytes(
    thread: JavaThread, this: JavaObject, array: JavaObject, start: int, count: int
) -> None:
    await streams.write_bytes(thread, this, array, start, count)


@io_native("getFilePointer")
def position(thread: JavaThread, this: JavaObject) -> int:
    return streams.file_of(thread, this).seek(0, os.SEEK_CUR)


@io_native("seek0")
def seek(thread: JavaThread, this: JavaObject, offset: int) -> None:
    streams.file_of(thread, this).seek(offset)


@io_native("length0")
def length(thread: JavaThread, this: JavaObject) -> int:
    return streams.file_of(thread, this).size()


@io_native("setLength0")
def set_length(thread: JavaThread, this: JavaObject, size: int) -> None:
    file = streams.file_of(thread, this)
    file.truncate(size)
    file.seek(min(file.seek(0, os.SEEK_CUR), size))
