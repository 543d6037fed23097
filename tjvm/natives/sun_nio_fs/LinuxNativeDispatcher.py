"""sun.nio.fs.LinuxNativeDispatcher."""

import os
import re
from typing import TYPE_CHECKING

from tjvm.natives.host.calls import answer_errno, c_string, constants, natives_that
from tjvm.natives.host.host import host_of
from tjvm.natives.host.resources import Listing
from tjvm.natives.host.unix import copy_file, unix_native

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread

constants(__name__, init=None)


@unix_native("setmntent0")
def open_mount_table(thread: JavaThread, path: int, mode: int) -> int:
    with open(c_string(thread, path), "rb") as table:
        return host_of(thread).add(Listing(table.readlines()))


@unix_native("getmntent0")
def next_mount(thread: JavaThread, table: int, entry: JavaObject, buffer: int, size: int) -> int:
    line = host_of(thread).get(table, Listing).next()
    if line is None:
        return -1
    for field, text in zip(("name", "dir", "fstype", "opts"), line.split(b" "), strict=False):
        entry[field] = re.sub(rb"\\([0-7]{3})", lambda escape: bytes([int(escape[1], 8)]), text)
    return 0


@unix_native("endmntent")
def close_mount_table(thread: JavaThread, table: int) -> None:
    host_of(thread).close(table)


@natives_that(answer_errno)("posix_fadvise")
def advise(thread: JavaThread, number: int, position: int, size: int, advice: int) -> int:
    os.posix_fadvise(host_of(thread).file(number).fileno(), position, size, advice)
    return 0


@unix_native("directCopy0")
async def copy(thread: JavaThread, target: int, source: int, cancelled_at: int) -> int:
    await copy_file(thread, target, source, cancelled_at)
    return 0
