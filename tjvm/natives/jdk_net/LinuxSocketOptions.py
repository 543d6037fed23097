"""jdk.net.LinuxSocketOptions."""

import errno
import socket
import struct
from socket import IPPROTO_IP, IPPROTO_IPV6, IPPROTO_TCP, SOL_SOCKET
from typing import TYPE_CHECKING

from tjvm.natives.host.calls import constants
from tjvm.natives.host.sockets import option_native, socket_at
from tjvm.natives.host.status import failure

if TYPE_CHECKING:
    from tjvm.threads.thread import JavaThread

_IP_MTU_DISCOVER, _IPV6_MTU_DISCOVER, _SO_INCOMING_NAPI_ID = 10, 23, 56
_DISCOVER_NEVER, _DISCOVER_ALWAYS = 0, 2
_CREDENTIALS = struct.Struct("iII")  # process, user, group

constants(__name__, keepAliveOptionsSupported0=True, quickAckSupported0=True, incomingNapiIdSupported0=True)


def _declare_tcp_option(java_name: str, option: int) -> None:
    @option_native(f"get{java_name}0")
    def get(thread: JavaThread, number: int) -> int:
        return socket_at(thread, number).getsockopt(IPPROTO_TCP, option)

    @option_native(f"set{java_name}0")
    def set_(thread: JavaThread, number: int, value: int) -> None:
        socket_at(thread, number).setsockopt(IPPROTO_TCP, option, value)


_declare_tcp_option("TcpKeepAliveProbes", socket.TCP_KEEPCNT)
_declare_tcp_option("TcpKeepAliveTime", socket.TCP_KEEPIDLE)
_declare_tcp_option("TcpKeepAliveIntvl", socket.TCP_KEEPINTVL)


@option_native("getQuickAck0")
def acknowledges_at_once(thread: JavaThread, number: int) -> bool:
    return bool(socket_at(thread, number).getsockopt(IPPROTO_TCP, socket.TCP_QUICKACK))


@option_native("setQuickAck0")
def set_acknowledges_at_once(thread: JavaThread, number: int, on: bool) -> None:
    socket_at(thread, number).setsockopt(IPPROTO_TCP, socket.TCP_QUICKACK, on)


@option_native("getIpDontFragment0")
def never_fragments(thread: JavaThread, number: int, ipv6: bool) -> bool:
    option = (IPPROTO_IPV6, _IPV6_MTU_DISCOVER) if ipv6 else (IPPROTO_IP, _IP_MTU_DISCOVER)
    return socket_at(thread, number).getsockopt(*option) == _DISCOVER_ALWAYS


@option_native("setIpDontFragment0")
def set_never_fragments(thread: JavaThread, number: int, never: bool, ipv6: bool) -> None:
    opened, value = socket_at(thread, number), _DISCOVER_ALWAYS if never else _DISCOVER_NEVER
    opened.setsockopt(IPPROTO_IP, _IP_MTU_DISCOVER, value)
    if ipv6:
        opened.setsockopt(IPPROTO_IPV6, _IPV6_MTU_DISCOVER, value)


@option_native("getIncomingNapiId0")
def incoming_queue(thread: JavaThread, number: int) -> int:
    return socket_at(thread, number).getsockopt(SOL_SOCKET, _SO_INCOMING_NAPI_ID)


@option_native("getSoPeerCred0")
def peer_credentials(thread: JavaThread, number: int) -> int:
    reply = socket_at(thread, number).getsockopt(SOL_SOCKET, socket.SO_PEERCRED, _CREDENTIALS.size)
    _, user, group = _CREDENTIALS.unpack(reply)
    if user == 0xFFFFFFFF:
        raise failure(errno.ENOTCONN)
    return int(user << 32 | group)
