"""What is known about a file. Python's `os.stat` leaves out when it was created, so this asks `statx`."""

import ctypes
import errno
import os
from struct import Struct
from typing import NamedTuple

from tjvm.linux import checked, libc

AT_FDCWD, AT_SYMLINK_NOFOLLOW, AT_REMOVEDIR, AT_EMPTY_PATH = -100, 0x100, 0x200, 0x1000
BILLION = 10**9

_STATX = Struct("=I12xIIIH2xQQ16x" + "qI4x" * 4 + "4I112x")
_BASIC_STATS, _BIRTH_TIME = 0x7FF, 0x800


class Status(NamedTuple):
    """Times are in nanoseconds."""

    mode: int
    size: int = 0
    inode: int = 0
    device: int = 0
    special_device: int = 0
    links: int = 1
    user: int = 0
    group: int = 0
    accessed: int = 0
    modified: int = 0
    changed: int = 0
    created: int | None = None


class Refusal(OSError):
    """Comes from tjvm and not from the operating system, so its own words must reach the user."""

    def __init__(self, reason: str) -> None:
        super().__init__(errno.EPERM, reason)


def failure(number: int) -> OSError:
    return OSError(number, os.strerror(number))


def statx(directory: int, path: bytes, flags: int) -> Status:
    buffer = ctypes.create_string_buffer(_STATX.size)
    checked(libc.statx(directory, path, flags, _BASIC_STATS | _BIRTH_TIME, buffer))
    known, links, user, group, mode, inode, size, *rest = _STATX.unpack(buffer)
    accessed, created, changed, modified = (rest[at] * BILLION + rest[at + 1] for at in (0, 2, 4, 6))
    special, device = os.makedev(*rest[8:10]), os.makedev(*rest[10:])
    birth = created if known & _BIRTH_TIME else None
    return Status(mode, size, inode, device, special, links, user, group, accessed, modified, changed, birth)
