"""sun.nio.fs.LinuxWatchService, on inotify."""

import os
import socket
from select import POLLIN
from typing import TYPE_CHECKING

from tjvm.linux import checked, libc
from tjvm.natives.host.calls import c_string, constants
from tjvm.natives.host.host import WATCHING, host_of
from tjvm.natives.host.resources import SystemFile
from tjvm.natives.host.sockets import Socket
from tjvm.natives.host.unix import unix_native

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread

constants(__name__, eventSize=16, eventOffsets=[0, 4, 8, 12, 16])  # of a struct inotify_event


@unix_native("inotifyInit")
def create(thread: JavaThread) -> int:
    host = host_of(thread)
    host.permit(WATCHING, "watch a directory")
    return host.add(SystemFile(checked(libc.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC))))


@unix_native("inotifyAddWatch")
def add_watch(thread: JavaThread, number: int, path: int, mask: int) -> int:
    return checked(
        libc.inotify_add_watch(host_of(thread).file(number).fileno(), c_string(thread, path), mask)
    )


@unix_native("inotifyRmWatch")
def remove_watch(thread: JavaThread, number: int, watch: int) -> None:
    checked(libc.inotify_rm_watch(host_of(thread).file(number).fileno(), watch))


@unix_native("configureBlocking")
def set_blocking(thread: JavaThread, number: int, blocking: bool) -> None:
    host_of(thread).file(number).blocking = blocking


@unix_native("socketpair")
def socket_pair(thread: JavaThread, numbers: JavaObject) -> None:
    numbers[0], numbers[1] = (host_of(thread).add(Socket(end)) for end in socket.socketpair())


@unix_native("poll")
async def poll(thread: JavaThread, first: int, second: int) -> int:
    host = host_of(thread)
    files = host.file(first), host.file(second)
    while not (count := sum(bool(file.ready(POLLIN)) for file in files)):
        await host.waiters.wait(thread, files, POLLIN)
    return count
