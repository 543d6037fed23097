"""java.io.FileDescriptor."""

from typing import TYPE_CHECKING

from tjvm.classes.errors import JavaError
from tjvm.natives.host.calls import answer, io_native, natives_that
from tjvm.natives.host.host import host_of
from tjvm.natives.host.resources import OpenFile
from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread


@native("getHandle")
def handle(thread: JavaThread, number: int) -> int:
    return -1  # Windows alone has handles


@natives_that(answer(False))("getAppend")
def appends(thread: JavaThread, number: int) -> bool:
    return host_of(thread).file(number).append


@native("sync0")
def sync(thread: JavaThread, this: JavaObject) -> None:
    try:
        host_of(thread).file(this["fd"]).sync()
    except OSError:
        raise JavaError("java/io/SyncFailedException", "sync failed") from None


@io_native("close0")
def close(thread: JavaThread, this: JavaObject) -> None:
    number, this["fd"] = this["fd"], -1
    if number != -1:
        host_of(thread).close(number, OpenFile() if number <= 2 else None)
