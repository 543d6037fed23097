"""What the natives of sun.nio.fs share."""

import errno
from select import POLLIN
from typing import TYPE_CHECKING

from tjvm.classes.errors import JavaError
from tjvm.natives.host.calls import memory, natives_that, when_ready, write_fully
from tjvm.natives.host.status import Refusal, failure

if TYPE_CHECKING:
    from tjvm.threads.thread import JavaThread

_UNIX_EXCEPTION = "sun/nio/fs/UnixException"


async def _throw_unix_exception(thread: JavaThread, error: OSError) -> None:
    if isinstance(error, Refusal):
        raise JavaError(_UNIX_EXCEPTION, error.strerror)
    raise JavaError.of(await thread.new(_UNIX_EXCEPTION, "(I)V", error.errno))


unix_native = natives_that(_throw_unix_exception)


async def copy_file(thread: JavaThread, target: int, source: int, cancelled_at: int) -> None:
    """`cancelled_at` is 0, or the address of an int that an interrupt sets."""
    buffer = memoryview(bytearray(1 << 16))
    while pending := buffer[: await when_ready(thread, source, POLLIN, lambda file: file.read(buffer))]:
        if cancelled_at and any(memory(thread, cancelled_at, 4)):
            raise failure(errno.ECANCELED)
        await write_fully(thread, target, pending)
