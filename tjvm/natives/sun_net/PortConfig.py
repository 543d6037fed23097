"""sun.net.PortConfig: the range of ports that the system hands out."""

from pathlib import Path
from typing import TYPE_CHECKING

from tjvm.natives.host.calls import answer, natives_that

if TYPE_CHECKING:
    from tjvm.threads.thread import JavaThread

_RANGE = Path("/proc/sys/net/ipv4/ip_local_port_range")


@natives_that(answer(-1))("getLower0")
def lowest(thread: JavaThread) -> int:
    return int(_RANGE.read_text().split()[0])


@natives_that(answer(-1))("getUpper0")
def highest(thread: JavaThread) -> int:
    return int(_RANGE.read_text().split()[1])
