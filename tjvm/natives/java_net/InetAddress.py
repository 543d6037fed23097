"""java.net.InetAddress."""

from typing import TYPE_CHECKING

from tjvm.natives.host.calls import constants
from tjvm.natives.host.sockets import uses_ipv6
from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.threads.thread import JavaThread

constants(__name__, init=None, isIPv4Available=True)


@native("isIPv6Supported")
async def has_ipv6(thread: JavaThread) -> bool:
    return await uses_ipv6(thread)
