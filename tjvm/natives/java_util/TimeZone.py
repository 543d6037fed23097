"""java.util.TimeZone."""

import os
import time
from pathlib import Path
from typing import TYPE_CHECKING

from tjvm.natives.host.calls import answer, natives_that
from tjvm.natives.host.host import host_of
from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.threads.thread import JavaThread

_LOCAL, _ZONES = Path("/etc/localtime"), Path("/usr/share/zoneinfo")


@natives_that(answer(None))("getSystemTimeZoneID")
def system_zone(thread: JavaThread, java_home: str | None) -> str | None:
    zone = host_of(thread).environment.get("TZ") or _configured_zone()
    return zone and zone.removeprefix(":").removeprefix("posix/")


def _configured_zone() -> str | None:
    """/etc/localtime is a link to a zone's file, or a copy of one."""
    if _LOCAL.is_symlink() and (zone := os.path.normpath(_LOCAL.readlink()).partition("zoneinfo/")[2]):
        return zone
    rules = _LOCAL.read_bytes()
    for path in (_ZONES / "UTC", *sorted(_ZONES.rglob("[A-Z]*"))):
        if path.is_file() and path.read_bytes() == rules:
            return str(path.relative_to(_ZONES))
    return None


@native("getSystemGMTOffsetID")
def system_offset(thread: JavaThread) -> str:
    offset = time.strftime("%z")
    return f"GMT{offset[:3]}:{offset[3:]}" if int(offset) else "GMT"
