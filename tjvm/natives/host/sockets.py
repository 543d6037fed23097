"""Sockets, and Java's addresses for them."""

import contextlib
import errno
import socket
import struct
from select import POLLIN, POLLOUT
from typing import TYPE_CHECKING, Any

from tjvm.classes.errors import JavaError
from tjvm.natives.host.calls import natives_that, throw, when_ready
from tjvm.natives.host.channels import statuses_or
from tjvm.natives.host.host import NETWORK, host_of
from tjvm.natives.host.resources import SystemFile
from tjvm.natives.host.status import failure
from tjvm.natives.host.waiting import RETRY_MILLISECONDS

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread

SOCKET_EXCEPTION = "java/net/SocketException"
INET_ADDRESS = "Ljava/net/InetAddress;"

_MAPPED = bytes(10) + b"\xff\xff"  # how an IPv6 socket spells IPv4 addresses
_EXCEPTIONS = {
    errno.EPROTO: "java/net/ProtocolException",
    errno.EHOSTUNREACH: "java/net/NoRouteToHostException",
    **dict.fromkeys((errno.ECONNREFUSED, errno.ETIMEDOUT, errno.ENOTCONN), "java/net/ConnectException"),
    **dict.fromkeys((errno.EADDRINUSE, errno.EADDRNOTAVAIL, errno.EACCES), "java/net/BindException"),
}

socket_native = statuses_or(_EXCEPTIONS, SOCKET_EXCEPTION)
option_native = natives_that(throw(SOCKET_EXCEPTION))
datagram_native = statuses_or(
    _EXCEPTIONS | {errno.ECONNREFUSED: "java/net/PortUnreachableException"}, SOCKET_EXCEPTION
)


class Socket(SystemFile):
    def __init__(self, opened: socket.socket) -> None:
        super().__init__(opened.fileno())
        self.socket = opened
        opened.setblocking(False)

    def close(self) -> None:
        self.descriptor = -1
        self.socket.close()

    def write(self, data: memoryview) -> int:
        return self.socket.send(data, socket.MSG_NOSIGNAL)


def socket_at(thread: JavaThread, number: int) -> socket.socket:
    return host_of(thread).get(number, Socket).socket


def open_socket(thread: JavaThread, family: int, kind: int) -> int:
    host = host_of(thread)
    host.permit(NETWORK, "open a socket")
    return host.add(Socket(socket.socket(family, kind)))


def raise_pending_error(opened: socket.socket) -> None:
    if error := opened.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
        raise failure(error)


async def connect(thread: JavaThread, number: int, address: Any) -> int:
    host = host_of(thread)
    file = host.get(number, Socket)
    while error := file.socket.connect_ex(address):
        if not file.blocking or error not in (errno.EINPROGRESS, errno.EALREADY, errno.EAGAIN):
            raise failure(error)
        if error == errno.EAGAIN:  # a Unix-domain listener's backlog is full
            await host.waiters.wait(thread, (), 0, RETRY_MILLISECONDS)
        else:
            await host.waiters.wait(thread, (file,), POLLOUT)
    return 1


async def accept(thread: JavaThread, listener: JavaObject, descriptor: JavaObject) -> Any:
    """Gives the peer's address."""
    number = listener["fd"]
    accepted, peer = await when_ready(thread, number, POLLIN, lambda _: socket_at(thread, number).accept())
    descriptor["fd"] = host_of(thread).add(Socket(accepted))
    return peer


async def uses_ipv6(thread: JavaThread) -> bool:
    property_ = "(Ljava/lang/String;)Z", "java.net.preferIPv4Stack"
    if await thread.call_static("java/lang/Boolean", "getBoolean", *property_):
        return False
    with contextlib.suppress(OSError), socket.socket(socket.AF_INET6), open("/proc/net/if_inet6") as table:
        return bool(table.readline())
    return False


def packed(address: JavaObject) -> bytes:
    if address.klass.name == "java/net/Inet4Address":
        return struct.pack("!i", address["holder"]["address"])
    return bytes(address["holder6"]["ipaddress"].data())


def text_of(raw: bytes) -> str:
    return socket.inet_ntop(socket.AF_INET if len(raw) == 4 else socket.AF_INET6, raw)


def raw_of(text: str) -> bytes:
    return socket.inet_pton(socket.AF_INET6 if ":" in text else socket.AF_INET, text.partition("%")[0])


def endpoint(opened: socket.socket, address: JavaObject, port: int) -> tuple[Any, ...]:
    raw = packed(address)
    if opened.family == socket.AF_INET:
        if len(raw) != 4:
            raise JavaError(SOCKET_EXCEPTION, "Protocol family unavailable")
        return text_of(raw), port
    if len(raw) == 4:
        return text_of(_MAPPED + raw) if any(raw) else "::", port
    return text_of(raw), port, 0, address["holder6"]["scope_id"]


async def new_address(thread: JavaThread, raw: bytes, scope: int = 0, name: str | None = None) -> JavaObject:
    owner, scopes = ("java/net/Inet6Address", (scope,)) if scope else ("java/net/InetAddress", ())
    descriptor = f"(Ljava/lang/String;[B{'I' * len(scopes)})L{owner};"
    made: JavaObject = await thread.call_static(owner, "getByAddress", descriptor, name, raw, *scopes)
    return made


async def address_of(thread: JavaThread, where: tuple[Any, ...], name: str | None = None) -> JavaObject:
    """The InetAddress of what Python gives as a socket's address."""
    return await new_address(thread, raw_of(where[0]), where[3] if len(where) == 4 else 0, name)
