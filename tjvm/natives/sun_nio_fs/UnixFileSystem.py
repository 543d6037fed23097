"""sun.nio.fs.UnixFileSystem."""

from typing import TYPE_CHECKING

from tjvm.natives.host.unix import copy_file, unix_native

if TYPE_CHECKING:
    from tjvm.threads.thread import JavaThread


@unix_native("bufferedCopy0")
async def copy(
    thread: JavaThread, target: int, source: int, buffer: int, size: int, cancelled_at: int
) -> None:
    await copy_file(thread, target, source, cancelled_at)
