"""java.io.FileCleanable."""

from typing import TYPE_CHECKING

from tjvm.natives.host.calls import io_native
from tjvm.natives.host.host import host_of

if TYPE_CHECKING:
    from tjvm.threads.thread import JavaThread


@io_native("cleanupClose0")
def close(thread: JavaThread, number: int, handle: int) -> None:
    if number != -1:
        host_of(thread).close(number)
