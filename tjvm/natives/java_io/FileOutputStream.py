"""java.io.FileOutputStream."""

import os
from typing import TYPE_CHECKING

from tjvm.natives.host import streams
from tjvm.natives.host.calls import io_native
from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread


@native("open0")
async def open_(thread: JavaThread, this: JavaObject, name: str, append: bool) -> None:
    flags = os.O_WRONLY | os.O_CREAT | (os.O_APPEND if append else os.O_TRUNC)
    await streams.open_stream(thread, this, name, flags)


@io_native("write")
async def write(thread: JavaThread, this: JavaObject, value: int, append: bool) -> None:
    await streams.write_byte(thread, this, value)


@io_native("writeBytes")
async def write_bytes(
    thread: JavaThread, this: JavaObject, array: JavaObject, start: int, count: int, append: bool
) -> None:
    await streams.write_bytes(thread, this, array, start, count)
