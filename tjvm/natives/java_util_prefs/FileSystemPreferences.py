"""java.util.prefs.FileSystemPreferences."""

import contextlib
import fcntl
import os
from typing import TYPE_CHECKING

from tjvm.natives.host.calls import answer_errno, encoded, natives_that
from tjvm.natives.host.host import host_of
from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.threads.thread import JavaThread


@natives_that(answer_errno)("chmod")
def set_mode(thread: JavaThread, path: str, mode: int) -> int:
    host_of(thread).files.set_mode(encoded(path), mode)
    return 0


@native("lockFile0")
def lock(thread: JavaThread, path: str, mode: int, shared: bool) -> list[int | None]:
    """Gives a descriptor, or 0 and an errno."""
    host = host_of(thread)
    try:
        with contextlib.ExitStack() as on_failure:
            number = host.open(encoded(path), os.O_RDONLY if shared else os.O_WRONLY | os.O_CREAT, mode)
            on_failure.callback(host.close, number)
            host.file(number).lock(fcntl.F_RDLCK if shared else fcntl.F_WRLCK, 0, 0)
            on_failure.pop_all()
    except OSError as error:
        return [0, error.errno]
    return [number, 0]


@natives_that(answer_errno)("unlockFile0")
def unlock(thread: JavaThread, number: int) -> int:
    host_of(thread).close(number)
    return 0
