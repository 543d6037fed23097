"""sun.nio.ch.UnixDomainSockets."""

import os
import socket
from typing import TYPE_CHECKING

from tjvm.classes.errors import JavaError
from tjvm.natives.host import sockets
from tjvm.natives.host.calls import constants
from tjvm.natives.host.channels import channel_native
from tjvm.natives.host.host import host_of
from tjvm.natives.host.sockets import SOCKET_EXCEPTION, socket_at, socket_native

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread

_LONGEST_PATH = 106

constants(__name__, init=True)


def _name(thread: JavaThread, path: bytes, binding: bool) -> bytes:
    if len(path) > _LONGEST_PATH:
        raise JavaError(SOCKET_EXCEPTION, "Unix domain path too long")
    return host_of(thread).socket_name(path, binding)


def _path(name: str | bytes) -> bytes:
    """A sandbox puts a prefix before the path."""
    return os.fsencode(name).rpartition(b"\0")[2]


@socket_native("socket0")
def open_(thread: JavaThread) -> int:
    return sockets.open_socket(thread, socket.AF_UNIX, socket.SOCK_STREAM)


@socket_native("bind0")
def bind(thread: JavaThread, descriptor: JavaObject, path: bytes) -> None:
    socket_at(thread, descriptor["fd"]).bind(_name(thread, path, binding=True))


@socket_native("connect0")
async def connect(thread: JavaThread, descriptor: JavaObject, path: bytes) -> int:
    return await sockets.connect(thread, descriptor["fd"], _name(thread, path, binding=False))


@channel_native("accept0")
async def accept(thread: JavaThread, listener: JavaObject, descriptor: JavaObject, peers: JavaObject) -> int:
    peers[0] = _path(await sockets.accept(thread, listener, descriptor))
    return 1


@socket_native("localAddress0")
def local_address(thread: JavaThread, descriptor: JavaObject) -> bytes:
    return _path(socket_at(thread, descriptor["fd"]).getsockname())
