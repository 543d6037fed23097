"""sun.nio.ch.EventFD, which wakes a selector."""

import os
import struct
from typing import TYPE_CHECKING

from tjvm.natives.host.calls import io_native
from tjvm.natives.host.channels import channel_native
from tjvm.natives.host.host import host_of
from tjvm.natives.host.resources import SystemFile

if TYPE_CHECKING:
    from tjvm.threads.thread import JavaThread


@io_native("eventfd0")
def create(thread: JavaThread) -> int:
    return host_of(thread).add(SystemFile(os.eventfd(0, os.EFD_NONBLOCK | os.EFD_CLOEXEC)))


@channel_native("set0")
def set_(thread: JavaThread, number: int) -> int:
    return host_of(thread).file(number).write(memoryview(struct.pack("Q", 1)))
