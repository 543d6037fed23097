"""com.sun.management.internal.Flag. tjvm has none of HotSpot's -XX options."""

from typing import TYPE_CHECKING

from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread


@native("initialize")
def initialize(thread: JavaThread) -> None:
    """The library's C code looks up constants here."""


@native("getInternalFlagCount")
def count_flags(thread: JavaThread) -> int:
    return 0


@native("getAllFlagNames")
def get_names(thread: JavaThread) -> list[str]:
    return []


@native("getFlags")
def get_flags(thread: JavaThread, names: JavaObject | None, found: JavaObject, count: int) -> int:
    return 0
