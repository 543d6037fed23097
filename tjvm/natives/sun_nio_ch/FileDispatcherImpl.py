"""sun.nio.ch.FileDispatcherImpl. Without direct transfers, the library copies through memory."""

from typing import TYPE_CHECKING

from tjvm.natives.host.calls import constants
from tjvm.natives.host.channels import UNSUPPORTED
from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread

constants(__name__, init0=None)


@native("transferTo0")
def transfer_to(
    thread: JavaThread, source: JavaObject, position: int, count: int, target: JavaObject, append: bool
) -> int:
    return UNSUPPORTED


@native("transferFrom0")
def transfer_from(
    thread: JavaThread, source: JavaObject, target: JavaObject, position: int, count: int, append: bool
) -> int:
    return UNSUPPORTED
