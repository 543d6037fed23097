"""sun.nio.ch.InheritedChannel: enough to learn that standard input is no socket."""

import os
import stat
from typing import TYPE_CHECKING

from tjvm.natives.host.calls import (
    encoded,
    io_native,
)
from tjvm.natives.host.host import host_of
from tjvm.natives.host.status import (
    Refusal,
)

if TYPE_CHECKING:
    from tjvm.threads.thread import JavaThread

_NOT_A_SOCKET = -1


@io_native("open0")
def open_(thread: JavaThread, path: str, flags: int) -> int:
    return host_of(thread).open(encoded(path), os.O_RDWR)


@io_native("dup")
def duplicate(thread: JavaThread, number: int) -> int:
    host = host_of(thread)
    return host.add(host.file(number).copy())


@io_native("close0")
def close(thread: JavaThread, number: int) -> None:
    host_of(thread).close(number)


@io_native("soType0")
def socket_type(thread: JavaThread, number: int) -> int:
    if stat.S_ISSOCK(host_of(thread).file(number).status().mode):
        raise Refusal("tjvm cannot make a channel of an inherited socket")
    return _NOT_A_SOCKET
