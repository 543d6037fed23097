"""sun.nio.ch.Net, behind every Internet socket."""

import contextlib
import errno
import select
import socket
import struct
from select import POLLIN, POLLOUT
from socket import IPPROTO_IP, IPPROTO_IPV6, SOL_SOCKET
from typing import TYPE_CHECKING

from tjvm.natives.host import channels, sockets
from tjvm.natives.host.calls import constants
from tjvm.natives.host.sockets import INET_ADDRESS, option_native, socket_at, socket_native
from tjvm.natives.host.status import failure
from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread

# Linux's numbers, which Python's socket module lacks.
_IP_UNBLOCK_SOURCE, _IP_BLOCK_SOURCE, _IP_ADD_SOURCE_MEMBERSHIP, _IP_DROP_SOURCE_MEMBERSHIP = range(37, 41)
_MCAST_BLOCK_SOURCE, _MCAST_UNBLOCK_SOURCE, _MCAST_JOIN_SOURCE_GROUP, _MCAST_LEAVE_SOURCE_GROUP = (
    43,
    44,
    46,
    47,
)
_IP_MULTICAST_ALL, _IPV6_MULTICAST_ALL = 49, 29
_LINGER, _LINGER_OPTION = struct.Struct("ii"), (SOL_SOCKET, socket.SO_LINGER)

constants(
    __name__,
    isReusePortAvailable0=True,
    isExclusiveBindAvailable=-1,
    shouldShutdownWriteBeforeClose0=False,
    shouldSetBothIPv4AndIPv6Options0=True,
    canIPv6SocketJoinIPv4Group0=True,
    canJoin6WithIPv4Group0=False,
    canUseIPv6OptionsWithIPv4LocalAddress0=True,
    pollinValue=POLLIN,
    polloutValue=POLLOUT,
    pollconnValue=POLLOUT,
    pollerrValue=select.POLLERR,
    pollhupValue=select.POLLHUP,
    pollnvalValue=select.POLLNVAL,
)


def _socket(thread: JavaThread, descriptor: JavaObject) -> socket.socket:
    return socket_at(thread, descriptor["fd"])


@native("isIPv6Available0")
async def has_ipv6(thread: JavaThread) -> bool:
    return await sockets.uses_ipv6(thread)


@socket_native("socket0")
def open_(thread: JavaThread, ipv6: bool, stream: bool, reuse: bool, fast_loopback: bool) -> int:
    family = socket.AF_INET6 if ipv6 else socket.AF_INET
    number = sockets.open_socket(thread, family, socket.SOCK_STREAM if stream else socket.SOCK_DGRAM)
    opened = socket_at(thread, number)
    opened.setsockopt(SOL_SOCKET, socket.SO_REUSEADDR, reuse)
    if ipv6:
        opened.setsockopt(IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
    if not stream:
        with contextlib.suppress(OSError):  # older kernels lack these
            opened.setsockopt(IPPROTO_IP, _IP_MULTICAST_ALL, 0)
            if ipv6:
                opened.setsockopt(IPPROTO_IPV6, socket.IPV6_MULTICAST_HOPS, 1)
                opened.setsockopt(IPPROTO_IPV6, _IPV6_MULTICAST_ALL, 0)
    return number


@socket_native("bind0")
def bind(
    thread: JavaThread, descriptor: JavaObject, ipv6: bool, exclusive: bool, address: JavaObject, port: int
) -> None:
    opened = _socket(thread, descriptor)
    opened.bind(sockets.endpoint(opened, address, port))


@socket_native("listen")
def listen(thread: JavaThread, descriptor: JavaObject, backlog: int) -> None:
    _socket(thread, descriptor).listen(backlog)


@socket_native("connect0")
async def connect(
    thread: JavaThread, ipv6: bool, descriptor: JavaObject, address: JavaObject, port: int
) -> int:
    return await sockets.connect(
        thread, descriptor["fd"], sockets.endpoint(_socket(thread, descriptor), address, port)
    )


@channels.channel_native("accept")
async def accept(thread: JavaThread, listener: JavaObject, descriptor: JavaObject, peers: JavaObject) -> int:
    peer = await sockets.accept(thread, listener, descriptor)
    address = await sockets.address_of(thread, peer)
    peers[0] = await thread.new("java/net/InetSocketAddress", f"({INET_ADDRESS}I)V", address, peer[1])
    return 1


@socket_native("shutdown")
def shut_down(thread: JavaThread, descriptor: JavaObject, how: int) -> None:
    try:
        _socket(thread, descriptor).shutdown(how)
    except OSError as error:
        if error.errno != errno.ENOTCONN:
            raise


@socket_native("localPort")
def local_port(thread: JavaThread, descriptor: JavaObject) -> int:
    return int(_socket(thread, descriptor).getsockname()[1])


@socket_native("remotePort")
def remote_port(thread: JavaThread, descriptor: JavaObject) -> int:
    return int(_socket(thread, descriptor).getpeername()[1])


@socket_native("localInetAddress")
async def local_address(thread: JavaThread, descriptor: JavaObject) -> JavaObject:
    return await sockets.address_of(thread, _socket(thread, descriptor).getsockname())


@socket_native("remoteInetAddress")
async def remote_address(thread: JavaThread, descriptor: JavaObject) -> JavaObject:
    return await sockets.address_of(thread, _socket(thread, descriptor).getpeername())


@option_native("getIntOption0")
def option(thread: JavaThread, descriptor: JavaObject, convert: bool, level: int, name: int) -> int:
    opened = _socket(thread, descriptor)
    if (level, name) == _LINGER_OPTION:
        lingers, seconds = _LINGER.unpack(opened.getsockopt(level, name, _LINGER.size))
        return int(seconds) if lingers else -1
    doubled = convert and level == SOL_SOCKET and name in (socket.SO_SNDBUF, socket.SO_RCVBUF)
    return opened.getsockopt(level, name) >> doubled  # Linux counts its bookkeeping in


@option_native("setIntOption0")
def set_option(
    thread: JavaThread, descriptor: JavaObject, convert: bool, level: int, name: int, value: int, ipv6: bool
) -> None:
    setting = _LINGER.pack(value >= 0, max(value, 0)) if (level, name) == _LINGER_OPTION else value
    _socket(thread, descriptor).setsockopt(level, name, setting)


@socket_native("poll")
async def poll(thread: JavaThread, descriptor: JavaObject, events: int, milliseconds: int) -> int:
    return await channels.poll(thread, descriptor["fd"], events, milliseconds)


@socket_native("pollConnect")
async def poll_connect(thread: JavaThread, descriptor: JavaObject, milliseconds: int) -> bool:
    happened = await channels.poll(thread, descriptor["fd"], POLLOUT, milliseconds)
    if happened:
        sockets.raise_pending_error(_socket(thread, descriptor))
    if happened & select.POLLHUP:
        raise failure(errno.ENOTCONN)
    return bool(happened)


@socket_native("available")
def available(thread: JavaThread, descriptor: JavaObject) -> int:
    return channels.file_of(thread, descriptor).available()


@channels.channel_native("sendOOB")
def send_urgent(thread: JavaThread, descriptor: JavaObject, value: int) -> int:
    return _socket(thread, descriptor).send(bytes([value & 0xFF]), socket.MSG_OOB | socket.MSG_NOSIGNAL)


@socket_native("joinOrDrop4")
def join4(
    thread: JavaThread, join: bool, descriptor: JavaObject, group: int, interface: int, source: int
) -> int:
    if source:
        name = _IP_ADD_SOURCE_MEMBERSHIP if join else _IP_DROP_SOURCE_MEMBERSHIP
    else:
        name = socket.IP_ADD_MEMBERSHIP if join else socket.IP_DROP_MEMBERSHIP
    _socket(thread, descriptor).setsockopt(IPPROTO_IP, name, struct.pack("!3i", group, interface, source))
    return 0


@socket_native("blockOrUnblock4")
def block4(
    thread: JavaThread, block: bool, descriptor: JavaObject, group: int, interface: int, source: int
) -> int:
    name = _IP_BLOCK_SOURCE if block else _IP_UNBLOCK_SOURCE
    _socket(thread, descriptor).setsockopt(IPPROTO_IP, name, struct.pack("!3i", group, interface, source))
    return 0


def _group_source_request(index: int, group: bytes, source: bytes) -> bytes:
    return struct.pack("I4x" + "H6x16s104x" * 2, index, socket.AF_INET6, group, socket.AF_INET6, source)


@socket_native("joinOrDrop6")
def join6(
    thread: JavaThread, join: bool, descriptor: JavaObject, group: bytes, index: int, source: bytes | None
) -> int:
    if source:
        name = _MCAST_JOIN_SOURCE_GROUP if join else _MCAST_LEAVE_SOURCE_GROUP
        request = _group_source_request(index, group, source)
    else:
        name = socket.IPV6_JOIN_GROUP if join else socket.IPV6_LEAVE_GROUP
        request = struct.pack("16sI", group, index)
    _socket(thread, descriptor).setsockopt(IPPROTO_IPV6, name, request)
    return 0


@socket_native("blockOrUnblock6")
def block6(
    thread: JavaThread, block: bool, descriptor: JavaObject, group: bytes, index: int, source: bytes
) -> int:
    name = _MCAST_BLOCK_SOURCE if block else _MCAST_UNBLOCK_SOURCE
    _socket(thread, descriptor).setsockopt(IPPROTO_IPV6, name, _group_source_request(index, group, source))
    return 0


@socket_native("setInterface4")
def set_interface4(thread: JavaThread, descriptor: JavaObject, address: int) -> None:
    _socket(thread, descriptor).setsockopt(IPPROTO_IP, socket.IP_MULTICAST_IF, struct.pack("!i", address))


@socket_native("getInterface4")
def interface4(thread: JavaThread, descriptor: JavaObject) -> int:
    return int.from_bytes(_socket(thread, descriptor).getsockopt(IPPROTO_IP, socket.IP_MULTICAST_IF, 4))


@socket_native("setInterface6")
def set_interface6(thread: JavaThread, descriptor: JavaObject, index: int) -> None:
    _socket(thread, descriptor).setsockopt(IPPROTO_IPV6, socket.IPV6_MULTICAST_IF, index)


@socket_native("getInterface6")
def interface6(thread: JavaThread, descriptor: JavaObject) -> int:
    return _socket(thread, descriptor).getsockopt(IPPROTO_IPV6, socket.IPV6_MULTICAST_IF)
