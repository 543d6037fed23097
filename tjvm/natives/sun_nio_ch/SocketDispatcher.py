"""sun.nio.ch.SocketDispatcher."""

import errno
from typing import TYPE_CHECKING

from tjvm.natives.host import channels
from tjvm.natives.host.calls import IO_EXCEPTION, memory
from tjvm.natives.host.channels import channel_native, statuses_or

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread

reading_native = statuses_or({errno.ECONNRESET: "sun/net/ConnectionResetException"}, IO_EXCEPTION)


@reading_native("read0")
async def read(thread: JavaThread, descriptor: JavaObject, address: int, size: int) -> int:
    return await channels.read(thread, descriptor, memory(thread, address, size))


@reading_native("readv0")
async def scatter(thread: JavaThread, descriptor: JavaObject, vector: int, count: int) -> int:
    return await channels.scatter(thread, descriptor, vector, count)


@channel_native("write0")
async def write(thread: JavaThread, descriptor: JavaObject, address: int, size: int) -> int:
    return await channels.write(thread, descriptor, memory(thread, address, size))


@channel_native("writev0")
async def gather(thread: JavaThread, descriptor: JavaObject, vector: int, count: int) -> int:
    return await channels.gather(thread, descriptor, vector, count)
