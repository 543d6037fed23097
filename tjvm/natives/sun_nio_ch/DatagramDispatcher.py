"""sun.nio.ch.DatagramDispatcher, for connected channels."""

from typing import TYPE_CHECKING

from tjvm.natives.host import channels
from tjvm.natives.host.calls import io_native, memory
from tjvm.natives.host.host import host_of
from tjvm.natives.host.sockets import Socket, datagram_native, socket_at

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread


@datagram_native("read0")
async def read(thread: JavaThread, descriptor: JavaObject, address: int, size: int) -> int:
    return await channels.read(thread, descriptor, memory(thread, address, size))


@datagram_native("readv0")
async def scatter(thread: JavaThread, descriptor: JavaObject, vector: int, count: int) -> int:
    return await channels.scatter(thread, descriptor, vector, count)


@datagram_native("write0")
async def write(thread: JavaThread, descriptor: JavaObject, address: int, size: int) -> int:
    return await channels.write(thread, descriptor, memory(thread, address, size))


@datagram_native("writev0")
async def gather(thread: JavaThread, descriptor: JavaObject, vector: int, count: int) -> int:
    return await channels.gather(thread, descriptor, vector, count)


@io_native("dup0")
def replace(thread: JavaThread, source: JavaObject, target: JavaObject) -> None:
    twin = Socket(socket_at(thread, source["fd"]).dup())
    twin.blocking = channels.file_of(thread, source).blocking
    host_of(thread).close(target["fd"], twin)
