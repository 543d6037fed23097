"""sun.nio.ch.UnixDispatcher."""

import socket
from typing import TYPE_CHECKING

from tjvm.natives.host.calls import constants, io_native
from tjvm.natives.host.host import host_of
from tjvm.natives.host.sockets import Socket

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread

constants(__name__, init=None)


@io_native("close0")
def close(thread: JavaThread, descriptor: JavaObject) -> None:
    if descriptor["fd"] != -1:
        host_of(thread).close(descriptor["fd"])


@io_native("preClose0")
def hang_up(thread: JavaThread, descriptor: JavaObject) -> None:
    """Threads may still be using the number, so for now it stands for a socket whose peer has gone."""
    ours, peer = socket.socketpair()
    peer.close()
    host_of(thread).close(descriptor["fd"], Socket(ours))
