"""sun.nio.ch.UnixFileDispatcherImpl, behind file channels and pipes."""

import contextlib
import fcntl
import mmap
import os
import stat
from typing import TYPE_CHECKING

from tjvm.classes.errors import JavaError
from tjvm.natives.host import channels
from tjvm.natives.host.calls import IO_EXCEPTION, constants, io_native, memory
from tjvm.natives.host.channels import EOF, channel_native, file_of
from tjvm.natives.host.host import host_of
from tjvm.natives.host.waiting import RETRY_MILLISECONDS

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread

_NO_LOCK, _LOCKED, _LOCK_INTERRUPTED = -1, 0, 2
_READ_ONLY, _READ_WRITE, _PRIVATE = range(3)
_TO_THE_END = 2**63 - 1

constants(__name__, allocationGranularity0=mmap.PAGESIZE)


@channel_native("read0")
async def read(thread: JavaThread, descriptor: JavaObject, address: int, size: int) -> int:
    return await channels.read(thread, descriptor, memory(thread, address, size))


@channel_native("write0")
async def write(thread: JavaThread, descriptor: JavaObject, address: int, size: int) -> int:
    return await channels.write(thread, descriptor, memory(thread, address, size))


@channel_native("readv0")
async def scatter(thread: JavaThread, descriptor: JavaObject, vector: int, count: int) -> int:
    return await channels.scatter(thread, descriptor, vector, count)


@channel_native("writev0")
async def gather(thread: JavaThread, descriptor: JavaObject, vector: int, count: int) -> int:
    return await channels.gather(thread, descriptor, vector, count)


@channel_native("pread0")
def read_at(thread: JavaThread, descriptor: JavaObject, address: int, size: int, position: int) -> int:
    return file_of(thread, descriptor).read_at(memory(thread, address, size), position) or EOF


@channel_native("pwrite0")
def write_at(thread: JavaThread, descriptor: JavaObject, address: int, size: int, position: int) -> int:
    return file_of(thread, descriptor).write_at(memory(thread, address, size), position)


@io_native("force0")
def force(thread: JavaThread, descriptor: JavaObject, metadata: bool) -> int:
    file_of(thread, descriptor).sync()
    return 0


@io_native("seek0")
def seek(thread: JavaThread, descriptor: JavaObject, position: int) -> int:
    file = file_of(thread, descriptor)
    return file.seek(0, os.SEEK_CUR) if position < 0 else file.seek(position)


@io_native("truncate0")
def truncate(thread: JavaThread, descriptor: JavaObject, size: int) -> int:
    file_of(thread, descriptor).truncate(size)
    return 0


@io_native("size0")
def size_(thread: JavaThread, descriptor: JavaObject) -> int:
    return file_of(thread, descriptor).size()


@io_native("available0")
def available(thread: JavaThread, descriptor: JavaObject) -> int:
    return min(file_of(thread, descriptor).available(), 2**31 - 1)


@io_native("isOther0")
def is_other(thread: JavaThread, descriptor: JavaObject) -> bool:
    return stat.S_IFMT(file_of(thread, descriptor).status().mode) not in (
        stat.S_IFREG,
        stat.S_IFDIR,
        stat.S_IFLNK,
    )


@io_native("lock0")
async def lock(
    thread: JavaThread, descriptor: JavaObject, waits: bool, position: int, size: int, shared: bool
) -> int:
    kind = fcntl.F_RDLCK if shared else fcntl.F_WRLCK
    while True:
        with contextlib.suppress(BlockingIOError, PermissionError):
            file_of(thread, descriptor).lock(kind, position, size % _TO_THE_END)
            return _LOCKED
        if not waits:
            return _NO_LOCK
        try:
            await host_of(thread).waiters.wait(thread, (), 0, RETRY_MILLISECONDS)
        except InterruptedError:
            return _LOCK_INTERRUPTED


@io_native("release0")
def release(thread: JavaThread, descriptor: JavaObject, position: int, size: int) -> None:
    file_of(thread, descriptor).lock(fcntl.F_UNLCK, position, size % _TO_THE_END)


@io_native("closeIntFD")
def close(thread: JavaThread, number: int) -> None:
    host_of(thread).close(number)


@io_native("map0")
def map_(
    thread: JavaThread, descriptor: JavaObject, mode: int, position: int, size: int, synchronous: bool
) -> int:
    if synchronous:
        raise JavaError(IO_EXCEPTION, "map with mode MAP_SYNC unsupported")
    try:
        return host_of(thread).map(
            file_of(thread, descriptor), position, size, mode != _READ_ONLY, mode != _PRIVATE
        )
    except MemoryError:
        raise JavaError("java/lang/OutOfMemoryError", "Map failed") from None


@io_native("unmap0")
def unmap(thread: JavaThread, address: int, size: int) -> int:
    host_of(thread).unmap(address, size)
    return 0


@io_native("setDirect0")
def set_direct(thread: JavaThread, descriptor: JavaObject) -> int:
    """Gives the alignment that direct I/O asks for."""
    return host_of(thread).files.space(file_of(thread, descriptor).path).f_frsize
