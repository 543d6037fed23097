"""sun.nio.ch.DatagramChannelImpl. Its addresses are C structures already, so they go straight to libc."""

import ctypes
import socket
from ctypes import c_size_t, c_void_p
from select import POLLIN, POLLOUT
from typing import TYPE_CHECKING

from tjvm.linux import checked, libc
from tjvm.natives.host.calls import when_ready
from tjvm.natives.host.resources import OpenFile
from tjvm.natives.host.sockets import datagram_native, socket_at

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread

_ADDRESS_SIZE = 28  # of a sockaddr_in6


@datagram_native("disconnect0")
def disconnect(thread: JavaThread, descriptor: JavaObject, ipv6: bool) -> None:
    unspecified = bytes(_ADDRESS_SIZE)
    checked(libc.connect(socket_at(thread, descriptor["fd"]).fileno(), unspecified, _ADDRESS_SIZE))


@datagram_native("receive0")
async def receive(
    thread: JavaThread, descriptor: JavaObject, address: int, size: int, sender: int, connected: bool
) -> int:
    def attempt(file: OpenFile) -> int:
        room = ctypes.byref(ctypes.c_uint32(_ADDRESS_SIZE))
        buffer, peer = c_void_p(base + address), c_void_p(base + sender)
        return checked(libc.recvfrom(file.fileno(), buffer, c_size_t(size), 0, peer, room))

    base = thread.vm.region.base
    while True:
        try:
            return await when_ready(thread, descriptor["fd"], POLLIN, attempt)
        except ConnectionRefusedError:
            if connected:
                raise


@datagram_native("send0")
async def send(
    thread: JavaThread, descriptor: JavaObject, address: int, size: int, target: int, target_size: int
) -> int:
    def attempt(file: OpenFile) -> int:
        buffer, peer = c_void_p(base + address), c_void_p(base + target)
        return checked(
            libc.sendto(file.fileno(), buffer, c_size_t(size), socket.MSG_NOSIGNAL, peer, target_size)
        )

    base = thread.vm.region.base
    return await when_ready(thread, descriptor["fd"], POLLOUT, attempt)
