"""java.net.Inet4AddressImpl."""

from typing import TYPE_CHECKING

from tjvm.natives.host import names
from tjvm.natives.host.calls import io_native
from tjvm.natives.host.host import host_of
from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread


@native("getLocalHostName")
def local_name(thread: JavaThread, this: JavaObject) -> str:
    return host_of(thread).name


@native("lookupAllHostAddr")
async def look_up(thread: JavaThread, this: JavaObject, name: str) -> list[JavaObject]:
    return await names.addresses_of(thread, name, names.IPV4)


@native("getHostByAddr")
async def name_of(thread: JavaThread, this: JavaObject, address: bytes) -> str:
    return await names.name_of(thread, address)


@io_native("isReachable0")
async def is_reachable(
    thread: JavaThread, this: JavaObject, address: bytes, milliseconds: int, source: bytes | None, hops: int
) -> bool:
    return await names.is_reachable(thread, address, 0, milliseconds, source)
