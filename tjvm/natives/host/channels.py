"""What the natives of sun.nio.ch share. They report some outcomes as negative counts."""

import contextlib
import struct
from select import POLLIN, POLLOUT
from typing import TYPE_CHECKING

from tjvm.classes.errors import JavaError
from tjvm.natives.host.calls import IO_EXCEPTION, Declarer, memory, natives_that, when_ready
from tjvm.natives.host.host import host_of
from tjvm.natives.host.resources import OpenFile
from tjvm.natives.host.waiting import Parked

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread

EOF, UNAVAILABLE, INTERRUPTED, UNSUPPORTED = -1, -2, -3, -4

_IOVEC = struct.Struct("PN")


def statuses_or(exceptions: dict[int, str], otherwise: str) -> Declarer:
    """Declares natives whose failures become a status, or else the exception for their errno."""

    async def recover(thread: JavaThread, error: OSError) -> int:
        if isinstance(error, BlockingIOError):
            return UNAVAILABLE
        if isinstance(error, InterruptedError):
            return INTERRUPTED
        raise JavaError(exceptions.get(error.errno or 0, otherwise), error.strerror)

    return natives_that(recover)


channel_native = statuses_or({}, IO_EXCEPTION)


def file_of(thread: JavaThread, descriptor: JavaObject) -> OpenFile:
    return host_of(thread).file(descriptor["fd"])


async def read(thread: JavaThread, descriptor: JavaObject, into: memoryview) -> int:
    return await when_ready(thread, descriptor["fd"], POLLIN, lambda file: file.read(into)) or EOF


async def write(thread: JavaThread, descriptor: JavaObject, data: memoryview) -> int:
    """A blocking write ends only when all is written."""

    def write_more(file: OpenFile) -> int:
        return file.write(data[count:])

    written = host_of(thread).waiters.written
    count = written.pop(thread.address, 0)
    if not count:
        count = await when_ready(thread, descriptor["fd"], POLLOUT, write_more)
    try:
        while count < len(data) and file_of(thread, descriptor).blocking:
            count += await when_ready(thread, descriptor["fd"], POLLOUT, write_more)
    except Parked:
        written[thread.address] = count
        raise
    except OSError:
        pass  # the next call meets it again
    return count


def _buffers(thread: JavaThread, vector: int, count: int) -> list[memoryview]:
    return [memory(thread, *each) for each in _IOVEC.iter_unpack(memory(thread, vector, count * _IOVEC.size))]


async def scatter(thread: JavaThread, descriptor: JavaObject, vector: int, count: int) -> int:
    buffers = _buffers(thread, vector, count)
    whole = memoryview(bytearray(sum(map(len, buffers))))
    total = await read(thread, descriptor, whole)
    rest = whole[: max(total, 0)]
    for buffer in buffers:
        part, rest = rest[: len(buffer)], rest[len(buffer) :]
        buffer[: len(part)] = part
    return total


async def gather(thread: JavaThread, descriptor: JavaObject, vector: int, count: int) -> int:
    return await write(thread, descriptor, memoryview(b"".join(_buffers(thread, vector, count))))


async def poll(thread: JavaThread, number: int, events: int, milliseconds: int) -> int:
    """The events that have happened, or 0. It may give up early: every caller in the library tries again."""
    host = host_of(thread)
    file = host.file(number)
    if (happened := file.ready(events)) or milliseconds == 0:
        return happened
    with contextlib.suppress(InterruptedError):
        await host.waiters.wait(thread, (file,), events, milliseconds)
    return host.file(number).ready(events)
