"""java.net.NetworkInterface, from libc's getifaddrs."""

import ctypes
import fcntl
import socket
import struct
from typing import TYPE_CHECKING, Any, NamedTuple

from tjvm.linux import checked, libc
from tjvm.natives.host.calls import constants, decoded, encoded
from tjvm.natives.host.sockets import INET_ADDRESS, new_address, option_native, packed, uses_ipv6

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread

_UP, _BROADCAST, _LOOPBACK, _POINT_TO_POINT, _RUNNING, _MULTICAST = 0x1, 0x2, 0x8, 0x10, 0x40, 0x1000
_GET_FLAGS, _GET_MTU, _GET_HARDWARE_ADDRESS = 0x8913, 0x8921, 0x8927
_ENTRY = struct.Struct("PPIPPP")  # of a struct ifaddrs: next, name, flags, address, mask, broadcast
_SPANS: dict[int, tuple[int, int]] = {socket.AF_INET: (4, 4), socket.AF_INET6: (8, 16)}  # in a sockaddr

constants(__name__, init=None)


class Binding(NamedTuple):
    address: bytes
    prefix_length: int
    broadcast: bytes | None


def _address_at(pointer: int) -> bytes:
    start, size = _SPANS.get(ctypes.c_ushort.from_address(pointer).value if pointer else 0, (0, 0))
    return ctypes.string_at(pointer + start, size) if size else b""


async def _interfaces(thread: JavaThread) -> dict[str, list[Binding]]:
    """Those that have an address, and like their addresses in the JDK's order: the last found comes first."""
    sizes = (4, 16) if await uses_ipv6(thread) else (4,)
    found: dict[str, list[Binding]] = {}
    first = ctypes.c_void_p()
    checked(libc.getifaddrs(ctypes.byref(first)))
    entry = first.value
    while entry:
        entry, name, flags, *pointers = _ENTRY.unpack(ctypes.string_at(entry, _ENTRY.size))
        address, mask, broadcast = map(_address_at, pointers)
        if len(address) in sizes:
            binding = Binding(
                address, int.from_bytes(mask).bit_count(), broadcast if flags & _BROADCAST else None
            )
            found.setdefault(decoded(ctypes.string_at(name)).partition(":")[0], []).insert(0, binding)
    libc.freeifaddrs(first)
    return dict(reversed(found.items()))


async def _new_interface(thread: JavaThread, name: str, bindings: list[Binding]) -> JavaObject:
    classes, index = thread.vm.classes, socket.if_nametoindex(name)
    interface = await thread.new("java/net/NetworkInterface")
    interface["name"], interface["displayName"], interface["index"] = name, name, index
    made = []
    for raw, prefix_length, broadcast in bindings:
        address = await new_address(thread, raw, index if len(raw) == 16 else 0)
        if len(raw) == 16:
            address["holder6"]["scope_ifname"], address["holder6"]["scope_ifname_set"] = interface, True
        made.append(binding := await thread.new("java/net/InterfaceAddress"))
        binding["address"], binding["maskLength"] = address, prefix_length
        binding["broadcast"] = await new_address(thread, broadcast) if broadcast else None
    interface["bindings"] = classes.array_from("[Ljava/net/InterfaceAddress;", made)
    interface["addrs"] = classes.array_from(f"[{INET_ADDRESS}", [binding["address"] for binding in made])
    interface["childs"] = classes.array_from("[Ljava/net/NetworkInterface;", [])
    return interface


@option_native("getAll")
async def all_(thread: JavaThread) -> list[JavaObject] | None:
    return [await _new_interface(thread, *each) for each in (await _interfaces(thread)).items()] or None


@option_native("getByName0")
async def by_name(thread: JavaThread, name: str) -> JavaObject | None:
    bindings = (await _interfaces(thread)).get(name)
    return await _new_interface(thread, name, bindings) if bindings else None


@option_native("getByIndex0")
async def by_index(thread: JavaThread, index: int) -> JavaObject | None:
    return await by_name(thread, dict(socket.if_nameindex()).get(index, ""))


@option_native("getByInetAddress0")
async def by_address(thread: JavaThread, address: JavaObject) -> JavaObject | None:
    for name, bindings in (await _interfaces(thread)).items():
        if any(binding.address == packed(address) for binding in bindings):
            return await _new_interface(thread, name, bindings)
    return None


@option_native("boundInetAddress0")
async def is_bound(thread: JavaThread, address: JavaObject) -> bool:
    return await by_address(thread, address) is not None


def _ask(name: str, question: int, layout: str) -> Any:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as any_socket:
        reply = fcntl.ioctl(any_socket, question, struct.pack("16s24x", encoded(name)))
    return struct.unpack_from(layout, reply, 16)[0]


def _has_flags(name: str, flags: int) -> bool:
    return bool(_ask(name, _GET_FLAGS, "H") & flags == flags)


@option_native("isUp0")
def is_up(thread: JavaThread, name: str, index: int) -> bool:
    return _has_flags(name, _UP | _RUNNING)


@option_native("isLoopback0")
def is_loopback(thread: JavaThread, name: str, index: int) -> bool:
    return _has_flags(name, _LOOPBACK)


@option_native("isP2P0")
def is_point_to_point(thread: JavaThread, name: str, index: int) -> bool:
    return _has_flags(name, _POINT_TO_POINT)


@option_native("supportsMulticast0")
def supports_multicast(thread: JavaThread, name: str, index: int) -> bool:
    return _has_flags(name, _MULTICAST)


@option_native("getMTU0")
def mtu(thread: JavaThread, name: str, index: int) -> int:
    return int(_ask(name, _GET_MTU, "i"))


@option_native("getMacAddr0")
def hardware_address(thread: JavaThread, address: bytes | None, name: str, index: int) -> bytes | None:
    found: bytes = _ask(name, _GET_HARDWARE_ADDRESS, "2x6s")
    return found if any(found) else None
