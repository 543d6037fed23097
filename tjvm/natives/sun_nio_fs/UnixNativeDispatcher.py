"""sun.nio.fs.UnixNativeDispatcher: system calls, under their own names. Paths come as C strings."""

import ctypes
import errno
import grp
import os
import pwd
from select import POLLIN, POLLOUT
from typing import TYPE_CHECKING

from tjvm.natives.host.calls import (
    answer_errno,
    c_string,
    constants,
    memory,
    natives_that,
    open_file,
    when_ready,
)
from tjvm.natives.host.host import host_of
from tjvm.natives.host.resources import Listing
from tjvm.natives.host.status import AT_FDCWD, AT_REMOVEDIR, AT_SYMLINK_NOFOLLOW, BILLION, Status, failure
from tjvm.natives.host.unix import unix_native
from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread

_SUPPORTS_OPENAT, _SUPPORTS_XATTR, _SUPPORTS_BIRTHTIME = 1 << 1, 1 << 3, 1 << 16

constants(
    __name__, init=_SUPPORTS_OPENAT | _SUPPORTS_XATTR | _SUPPORTS_BIRTHTIME, fchmodatNoFollowSupported0=False
)
errno_native = natives_that(answer_errno)


def _path_of(thread: JavaThread, number: int) -> bytes:
    return host_of(thread).file(number).path


def _path_at(thread: JavaThread, directory: int, address: int) -> bytes:
    path = c_string(thread, address)
    return path if directory == AT_FDCWD else os.path.join(_path_of(thread, directory), path)


@unix_native("getcwd")
def getcwd(thread: JavaThread) -> bytes:
    return os.getcwdb()


@native("strerror")
def strerror(thread: JavaThread, number: int) -> bytes:
    return os.strerror(number).encode()


@unix_native("open0")
async def open_(thread: JavaThread, path: int, flags: int, mode: int) -> int:
    return await open_file(thread, c_string(thread, path), flags, mode)


@unix_native("openat0")
async def openat(thread: JavaThread, directory: int, path: int, flags: int, mode: int) -> int:
    return await open_file(thread, _path_at(thread, directory, path), flags, mode)


@unix_native("dup")
def dup(thread: JavaThread, number: int) -> int:
    host = host_of(thread)
    return host.add(host.file(number).copy())


@unix_native("close0")
def close(thread: JavaThread, number: int) -> None:
    host_of(thread).close(number)


@unix_native("read0")
async def read(thread: JavaThread, number: int, address: int, size: int) -> int:
    return await when_ready(thread, number, POLLIN, lambda file: file.read(memory(thread, address, size)))


@unix_native("write0")
async def write(thread: JavaThread, number: int, address: int, size: int) -> int:
    return await when_ready(thread, number, POLLOUT, lambda file: file.write(memory(thread, address, size)))


@unix_native("link0")
def link(thread: JavaThread, existing: int, path: int) -> None:
    host_of(thread).files.link(c_string(thread, existing), c_string(thread, path))


@unix_native("symlink0")
def symlink(thread: JavaThread, target: int, path: int) -> None:
    host_of(thread).files.make_symbolic_link(c_string(thread, target), c_string(thread, path))


@unix_native("readlink0")
def readlink(thread: JavaThread, path: int) -> bytes:
    return host_of(thread).files.read_link(c_string(thread, path))


@unix_native("realpath0")
def realpath(thread: JavaThread, path: int) -> bytes:
    return host_of(thread).files.real_path(c_string(thread, path))


@unix_native("unlink0")
def unlink(thread: JavaThread, path: int) -> None:
    unlinkat(thread, AT_FDCWD, path, 0)


@unix_native("rmdir0")
def rmdir(thread: JavaThread, path: int) -> None:
    unlinkat(thread, AT_FDCWD, path, AT_REMOVEDIR)


@unix_native("unlinkat0")
def unlinkat(thread: JavaThread, directory: int, path: int, flags: int) -> None:
    files = host_of(thread).files
    (files.remove_directory if flags & AT_REMOVEDIR else files.unlink)(_path_at(thread, directory, path))


@unix_native("mknod0")
def mknod(thread: JavaThread, path: int, mode: int, device: int) -> None:
    host_of(thread).files.make_node(c_string(thread, path), mode, device)


@unix_native("mkdir0")
def mkdir(thread: JavaThread, path: int, mode: int) -> None:
    host_of(thread).files.make_directory(c_string(thread, path), mode)


@unix_native("rename0")
def rename(thread: JavaThread, old: int, new: int) -> None:
    renameat(thread, AT_FDCWD, old, AT_FDCWD, new)


@unix_native("renameat0")
def renameat(thread: JavaThread, old_directory: int, old: int, new_directory: int, new: int) -> None:
    host_of(thread).files.rename(_path_at(thread, old_directory, old), _path_at(thread, new_directory, new))


@errno_native("access0")
def access(thread: JavaThread, path: int, mode: int) -> int:
    host_of(thread).files.check_access(c_string(thread, path), mode)
    return 0


@errno_native("stat0")
def stat_(thread: JavaThread, path: int, attributes: JavaObject) -> int:
    fstatat(thread, AT_FDCWD, path, 0, attributes)
    return 0


@unix_native("lstat0")
def lstat(thread: JavaThread, path: int, attributes: JavaObject) -> None:
    fstatat(thread, AT_FDCWD, path, AT_SYMLINK_NOFOLLOW, attributes)


@unix_native("fstat0")
def fstat(thread: JavaThread, number: int, attributes: JavaObject) -> None:
    _describe(host_of(thread).file(number).status(), attributes)


@unix_native("fstatat0")
def fstatat(thread: JavaThread, directory: int, path: int, flags: int, attributes: JavaObject) -> None:
    follow = not flags & AT_SYMLINK_NOFOLLOW
    _describe(host_of(thread).files.status(_path_at(thread, directory, path), follow), attributes)


def _describe(status: Status, attributes: JavaObject) -> None:
    attributes["st_mode"], attributes["st_size"], attributes["st_nlink"] = (
        status.mode,
        status.size,
        status.links,
    )
    attributes["st_ino"], attributes["st_dev"] = ctypes.c_int64(status.inode).value, status.device
    attributes["st_uid"], attributes["st_gid"] = _int(status.user), _int(status.group)
    attributes["st_rdev"], attributes["birthtime_available"] = (
        status.special_device,
        status.created is not None,
    )
    times = {"a": status.accessed, "m": status.modified, "c": status.changed, "birth": status.created or 0}
    for kind, moment in times.items():
        attributes[f"st_{kind}time_sec"], attributes[f"st_{kind}time_nsec"] = divmod(moment, BILLION)


def _int(identifier: int) -> int:
    return ctypes.c_int32(identifier).value


@unix_native("statvfs0")
def statvfs(thread: JavaThread, path: int, attributes: JavaObject) -> None:
    space = host_of(thread).files.space(c_string(thread, path))
    for field in ("f_frsize", "f_blocks", "f_bfree", "f_bavail"):
        attributes[field] = getattr(space, field)


@unix_native("chown0")
def chown(thread: JavaThread, path: int, user: int, group: int) -> None:
    host_of(thread).files.set_owner(c_string(thread, path), user, group)


@unix_native("lchown0")
def lchown(thread: JavaThread, path: int, user: int, group: int) -> None:
    host_of(thread).files.set_owner(c_string(thread, path), user, group, follow=False)


@unix_native("fchown0")
def fchown(thread: JavaThread, number: int, user: int, group: int) -> None:
    host_of(thread).files.set_owner(_path_of(thread, number), user, group)


@unix_native("chmod0")
def chmod(thread: JavaThread, path: int, mode: int) -> None:
    fchmodat(thread, AT_FDCWD, path, mode, 0)


@unix_native("fchmod0")
def fchmod(thread: JavaThread, number: int, mode: int) -> None:
    host_of(thread).files.set_mode(_path_of(thread, number), mode)


@unix_native("fchmodat0")
def fchmodat(thread: JavaThread, directory: int, path: int, mode: int, flags: int) -> None:
    if flags & AT_SYMLINK_NOFOLLOW:
        raise failure(errno.ENOTSUP)
    host_of(thread).files.set_mode(_path_at(thread, directory, path), mode)


@unix_native("futimens0")
def futimens(thread: JavaThread, number: int, accessed: int, modified: int) -> None:
    host_of(thread).files.set_times(_path_of(thread, number), accessed, modified)


@unix_native("utimensat0")
def utimensat(
    thread: JavaThread, directory: int, path: int, accessed: int, modified: int, flags: int
) -> None:
    follow = not flags & AT_SYMLINK_NOFOLLOW
    host_of(thread).files.set_times(_path_at(thread, directory, path), accessed, modified, follow)


@unix_native("opendir0")
def opendir(thread: JavaThread, path: int) -> int:
    host = host_of(thread)
    return host.add(Listing(host.files.names(c_string(thread, path))))


@unix_native("fdopendir")
def fdopendir(thread: JavaThread, number: int) -> int:
    host = host_of(thread)
    return host.add(Listing(host.files.names(_path_of(thread, number)), number))


@unix_native("readdir0")
def readdir(thread: JavaThread, listing: int) -> bytes | None:
    return host_of(thread).get(listing, Listing).next()


@unix_native("closedir")
def closedir(thread: JavaThread, listing: int) -> None:
    host = host_of(thread)
    descriptor = host.get(listing, Listing).descriptor
    host.close(listing)
    if descriptor is not None:
        host.close(descriptor)


@unix_native("rewind")
def rewind(thread: JavaThread, listing: int) -> None:
    host_of(thread).get(listing, Listing).position = 0


@unix_native("getlinelen")
def getlinelen(thread: JavaThread, listing: int) -> int:
    return len(readdir(thread, listing) or b"") or -1


@unix_native("getpwuid")
def getpwuid(thread: JavaThread, user: int) -> bytes:
    try:
        return os.fsencode(pwd.getpwuid(user).pw_name)
    except KeyError:
        raise failure(errno.ENOENT) from None


@unix_native("getgrgid")
def getgrgid(thread: JavaThread, group: int) -> bytes:
    try:
        return os.fsencode(grp.getgrgid(group & 0xFFFFFFFF).gr_name)
    except KeyError:
        raise failure(errno.ENOENT) from None


@native("getpwnam0")
def getpwnam(thread: JavaThread, name: int) -> int:
    try:
        return _int(pwd.getpwnam(os.fsdecode(c_string(thread, name))).pw_uid)
    except KeyError:
        return -1


@native("getgrnam0")
def getgrnam(thread: JavaThread, name: int) -> int:
    try:
        return _int(grp.getgrnam(os.fsdecode(c_string(thread, name))).gr_gid)
    except KeyError:
        return -1


@unix_native("fgetxattr0")
def fgetxattr(thread: JavaThread, number: int, name: int, address: int, size: int) -> int:
    value = host_of(thread).files.attributes(_path_of(thread, number)).get(c_string(thread, name))
    if value is None:
        raise failure(errno.ENODATA)
    return _deliver(thread, value, address, size)


@unix_native("flistxattr")
def flistxattr(thread: JavaThread, number: int, address: int, size: int) -> int:
    names = host_of(thread).files.attributes(_path_of(thread, number))
    return _deliver(thread, b"".join(name + b"\0" for name in names), address, size)


def _deliver(thread: JavaThread, value: bytes, address: int, size: int) -> int:
    """A size of 0 asks only how much room is needed."""
    if 0 < size < len(value):
        raise failure(errno.ERANGE)
    thread.vm.region.write(address, value[:size])
    return len(value)


@unix_native("fsetxattr0")
def fsetxattr(thread: JavaThread, number: int, name: int, address: int, size: int) -> None:
    value = thread.vm.region.read(address, size)
    host_of(thread).files.set_attribute(_path_of(thread, number), c_string(thread, name), value)


@unix_native("fremovexattr0")
def fremovexattr(thread: JavaThread, number: int, name: int) -> None:
    host_of(thread).files.set_attribute(_path_of(thread, number), c_string(thread, name), None)
