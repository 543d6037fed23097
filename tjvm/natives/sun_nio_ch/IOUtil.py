"""sun.nio.ch.IOUtil."""

import os
from typing import TYPE_CHECKING

from tjvm.natives.host.calls import constants, io_native
from tjvm.natives.host.channels import channel_native, file_of
from tjvm.natives.host.host import host_of
from tjvm.natives.host.resources import SystemFile
from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread

constants(__name__, iovMax=os.sysconf("SC_IOV_MAX"), writevMax=2**31 - 1)


@native("fdVal")
def number_of(thread: JavaThread, descriptor: JavaObject) -> int:
    return int(descriptor["fd"])


@native("setfdVal")
def set_number(thread: JavaThread, descriptor: JavaObject, number: int) -> None:
    descriptor["fd"] = number


@native("fdLimit")
def descriptor_limit(thread: JavaThread) -> int:
    return os.sysconf("SC_OPEN_MAX")


@io_native("configureBlocking")
def set_blocking(thread: JavaThread, descriptor: JavaObject, blocking: bool) -> None:
    file_of(thread, descriptor).blocking = blocking


@io_native("makePipe")
def make_pipe(thread: JavaThread, blocking: bool) -> int:
    reader, writer = map(SystemFile, os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC))
    reader.blocking = writer.blocking = blocking
    return host_of(thread).add(reader) << 32 | host_of(thread).add(writer)


@channel_native("write1")
def write_byte(thread: JavaThread, number: int, value: int) -> int:
    return host_of(thread).file(number).write(memoryview(bytes([value & 0xFF])))


@io_native("drain")
def drain(thread: JavaThread, number: int) -> bool:
    drained = False
    while _discard(thread, number, 128):
        drained = True
    return drained


@io_native("drain1")
def drain_one(thread: JavaThread, number: int) -> int:
    return _discard(thread, number, 1)


def _discard(thread: JavaThread, number: int, count: int) -> int:
    try:
        return host_of(thread).file(number).read(memoryview(bytearray(count)))
    except BlockingIOError:
        return 0
