"""java.io.Console."""

from typing import TYPE_CHECKING

from tjvm.natives.host.host import host_of
from tjvm.natives.host.resources import OpenFile
from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.threads.thread import JavaThread


@native("ttyStatus")
def terminals(thread: JavaThread) -> int:
    """A bit for each standard stream that is one."""
    standard = enumerate(map(host_of(thread).resources.get, range(3)))
    return sum(1 << number for number, file in standard if isinstance(file, OpenFile) and file.is_terminal())
