"""Looking up hosts, for Inet4AddressImpl and Inet6AddressImpl."""

import errno
import socket
from collections.abc import Callable
from select import POLLOUT
from typing import TYPE_CHECKING, Any

import trio

from tjvm.classes.errors import JavaError
from tjvm.natives.host import channels
from tjvm.natives.host.calls import encoded
from tjvm.natives.host.host import NETWORK, host_of
from tjvm.natives.host.sockets import Socket, address_of, raw_of, text_of

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread

UNKNOWN_HOST = "java/net/UnknownHostException"
IPV4, IPV6, IPV4_FIRST, IPV6_FIRST = 1, 2, 4, 8  # the bits of an InetAddressResolver.LookupPolicy
_FAMILIES = {IPV4: socket.AF_INET, IPV6: socket.AF_INET6}
_ECHO_PORT = 7


async def _resolve(thread: JavaThread, name: str, look_up: Callable[[], Any]) -> Any:
    """The machine knows its own loopback at once. Anything else may take a name server's time."""
    if name in ("localhost", "127.0.0.1", "::1"):
        return look_up()
    host_of(thread).permit(NETWORK, f"look up {name}")
    return await thread.outside(trio.to_thread.run_sync(look_up, abandon_on_cancel=True))


async def addresses_of(thread: JavaThread, name: str, policy: int) -> list[JavaObject]:
    family = _FAMILIES.get(policy & (IPV4 | IPV6), socket.AF_UNSPEC)
    try:
        found = await _resolve(
            thread, name, lambda: socket.getaddrinfo(encoded(name), None, family, socket.SOCK_STREAM)
        )
    except OSError as error:
        raise JavaError(UNKNOWN_HOST, f"{name}: {error.strerror}") from None
    places = list(dict.fromkeys(each[4] for each in found))
    if policy & (IPV4_FIRST | IPV6_FIRST):
        places.sort(key=lambda place: len(raw_of(place[0])), reverse=bool(policy & IPV6_FIRST))
    return [await address_of(thread, place, name) for place in places]


async def name_of(thread: JavaThread, raw: bytes) -> str:
    text = text_of(raw)
    try:
        return str(
            (await _resolve(thread, text, lambda: socket.getnameinfo((text, 0), socket.NI_NAMEREQD)))[0]
        )
    except OSError:
        raise JavaError(UNKNOWN_HOST) from None


async def is_reachable(
    thread: JavaThread, raw: bytes, scope: int, milliseconds: int, source: bytes | None
) -> bool:
    """As the JDK does without privileges: a host that accepts or refuses a connection to `echo` is there."""
    host = host_of(thread)
    host.permit(NETWORK, f"reach {text_of(raw)}")
    family, rest = (socket.AF_INET, ()) if len(raw) == 4 else (socket.AF_INET6, (0, max(scope, 0)))
    probe = Socket(socket.socket(family))
    number = host.add(probe)
    try:
        if source:
            probe.socket.bind((text_of(source), 0, *rest))
        error = probe.socket.connect_ex((text_of(raw), _ECHO_PORT, *rest))
        if error == errno.EINPROGRESS and await channels.poll(thread, number, POLLOUT, milliseconds):
            error = probe.socket.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR)
        return error in (0, errno.ECONNREFUSED)
    finally:
        host.close(number)
