"""java.io.UnixFileSystem, behind java.io.File, most of whose methods answer a failure with false or 0."""

import os
import stat
from typing import TYPE_CHECKING

from tjvm.natives.host.calls import answer, decoded, encoded, io_native, natives_that
from tjvm.natives.host.host import host_of

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread

_EXISTS, _REGULAR, _DIRECTORY = 1, 2, 4
_NAME_MAX = 255

quiet_native = natives_that(answer(0))


def _path(file: JavaObject) -> bytes:
    return encoded(file["path"].text)


@io_native("canonicalize0")
def canonicalize(thread: JavaThread, this: JavaObject, path: str) -> str:
    """Links are resolved in as much of the path as exists."""
    head, tail = encoded(path), b""
    while head != b"/":
        try:
            head = host_of(thread).files.real_path(head)
            break
        except OSError as error:
            if tail and not isinstance(error, FileNotFoundError | NotADirectoryError | PermissionError):
                raise
            head, name = os.path.split(head)
            head, tail = head or b"/", os.path.join(name, tail)
    return decoded(os.path.normpath(os.path.join(head, tail)))


@quiet_native("getBooleanAttributes0")
def kind(thread: JavaThread, this: JavaObject, file: JavaObject) -> int:
    mode = host_of(thread).files.status(_path(file)).mode
    return _EXISTS | _REGULAR * stat.S_ISREG(mode) | _DIRECTORY * stat.S_ISDIR(mode)


@quiet_native("checkAccess0")
def check_access(thread: JavaThread, this: JavaObject, file: JavaObject, access: int) -> bool:
    host_of(thread).files.check_access(_path(file), access)
    return True


@quiet_native("getLastModifiedTime0")
def last_modified(thread: JavaThread, this: JavaObject, file: JavaObject) -> int:
    return host_of(thread).files.status(_path(file)).modified // 10**6


@quiet_native("getLength0")
def length(thread: JavaThread, this: JavaObject, file: JavaObject) -> int:
    return host_of(thread).files.status(_path(file)).size


@quiet_native("setPermission0")
def set_permission(
    thread: JavaThread, this: JavaObject, file: JavaObject, access: int, enable: bool, owner_only: bool
) -> bool:
    files, path, bits = host_of(thread).files, _path(file), access * (0o100 if owner_only else 0o111)
    mode = stat.S_IMODE(files.status(path).mode)
    files.set_mode(path, mode | bits if enable else mode & ~bits)
    return True


@quiet_native("setReadOnly0")
def set_read_only(thread: JavaThread, this: JavaObject, file: JavaObject) -> bool:
    return set_permission(thread, this, file, os.W_OK, enable=False, owner_only=False)


@io_native("createFileExclusively0")
def create(thread: JavaThread, this: JavaObject, path: str) -> bool:
    try:
        host_of(thread).files.open(encoded(path), os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o666).close()
    except FileExistsError:
        return False
    return True


@quiet_native("delete0")
def delete(thread: JavaThread, this: JavaObject, file: JavaObject) -> bool:
    try:
        host_of(thread).files.unlink(_path(file))
    except IsADirectoryError:
        host_of(thread).files.remove_directory(_path(file))
    return True


@natives_that(answer(None))("list0")
def names(thread: JavaThread, this: JavaObject, file: JavaObject) -> list[str]:
    return list(map(decoded, host_of(thread).files.names(_path(file))))


@quiet_native("createDirectory0")
def make_directory(thread: JavaThread, this: JavaObject, file: JavaObject) -> bool:
    host_of(thread).files.make_directory(_path(file), 0o777)
    return True


@quiet_native("rename0")
def rename(thread: JavaThread, this: JavaObject, old: JavaObject, new: JavaObject) -> bool:
    host_of(thread).files.rename(_path(old), _path(new))
    return True


@quiet_native("setLastModifiedTime0")
def set_last_modified(thread: JavaThread, this: JavaObject, file: JavaObject, milliseconds: int) -> bool:
    files, path = host_of(thread).files, _path(file)
    files.set_times(path, files.status(path).accessed, milliseconds * 10**6)
    return True


@quiet_native("getSpace0")
def space(thread: JavaThread, this: JavaObject, file: JavaObject, which: int) -> int:
    found = host_of(thread).files.space(_path(file))
    return found.f_frsize * (found.f_blocks, found.f_bfree, found.f_bavail)[which]


@natives_that(answer(_NAME_MAX))("getNameMax0")
def longest_name(thread: JavaThread, this: JavaObject, path: str | None) -> int:
    return host_of(thread).files.space(encoded(path or "")).f_namemax
