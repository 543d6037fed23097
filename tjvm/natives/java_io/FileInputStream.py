"""java.io.FileInputStream."""

import os
import stat
from typing import TYPE_CHECKING

from tjvm.natives.host import streams
from tjvm.natives.host.calls import answer, io_native, natives_that
from tjvm.natives.host.host import host_of
from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread


@native("open0")
async def open_(thread: JavaThread, this: JavaObject, name: str) -> None:
    await streams.open_stream(thread, this, name, os.O_RDONLY)


@io_native("read0")
async def read(thread: JavaThread, this: JavaObject) -> int:
    return await streams.read_byte(thread, this)


@io_native("readBytes")
async def read_bytes(thread: JavaThread, this: JavaObject, array: JavaObject, start: int, count: int) -> int:
    return await streams.read_bytes(thread, this, array, start, count)


@io_native("length0")
def length(thread: JavaThread, this: JavaObject) -> int:
    return streams.file_of(thread, this).size()


@io_native("position0")
def position(thread: JavaThread, this: JavaObject) -> int:
    return streams.file_of(thread, this).seek(0, os.SEEK_CUR)


@io_native("skip0")
def skip(thread: JavaThread, this: JavaObject, count: int) -> int:
    before = position(thread, this)
    return streams.file_of(thread, this).seek(count, os.SEEK_CUR) - before


@io_native("available0")
def available(thread: JavaThread, this: JavaObject) -> int:
    return min(streams.file_of(thread, this).available(), 2**31 - 1)


@natives_that(answer(False))("isRegularFile0")
def is_regular_file(thread: JavaThread, this: JavaObject, descriptor: JavaObject) -> bool:
    return stat.S_ISREG(host_of(thread).file(descriptor["fd"]).status().mode)
