"""sun.nio.ch.FileKey."""

import struct
from typing import TYPE_CHECKING

from tjvm.natives.host.calls import io_native
from tjvm.natives.host.channels import file_of

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread


@io_native("init")
def identify(thread: JavaThread, descriptor: JavaObject, key: JavaObject) -> None:
    status = file_of(thread, descriptor).status()
    key.data()[:] = struct.pack("QQ", status.device, status.inode)
