"""com.sun.management.internal.GcInfoBuilder. tjvm keeps no record of single collections."""

from typing import TYPE_CHECKING

from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread


@native("getNumGcExtAttributes")
def count_attributes(thread: JavaThread, this: JavaObject, collector: JavaObject) -> int:
    return 0


@native("fillGcAttributeInfo")
def describe_attributes(
    thread: JavaThread,
    this: JavaObject,
    collector: JavaObject,
    count: int,
    names: JavaObject,
    types: JavaObject,
    texts: JavaObject,
) -> None:
    """There are none."""


@native("getLastGcInfo0")
def get_last_info(
    thread: JavaThread,
    this: JavaObject,
    collector: JavaObject,
    count: int,
    values: JavaObject,
    types: JavaObject | None,
    before: JavaObject,
    after: JavaObject,
) -> None:
    """Null is how the bean says that it has no information."""
