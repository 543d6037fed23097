"""File systems: everything that is done to a file by its name. Failures are OSErrors, as Linux gives them."""

import os
import stat
from typing import Protocol

from tjvm.linux import checked, libc
from tjvm.natives.host.resources import NamedPipe, OpenFile, SystemFile
from tjvm.natives.host.status import AT_FDCWD, AT_SYMLINK_NOFOLLOW, Status, statx


class FileSystem(Protocol):
    """`follow` says whether a symbolic link at the end of the path stands for its target."""

    def open(self, path: bytes, flags: int, mode: int) -> OpenFile: ...
    def status(self, path: bytes, follow: bool = True) -> Status: ...
    def check_access(self, path: bytes, mode: int) -> None: ...
    def names(self, path: bytes) -> list[bytes]: ...
    def real_path(self, path: bytes) -> bytes: ...
    def space(self, path: bytes) -> os.statvfs_result: ...
    def read_link(self, path: bytes) -> bytes: ...
    def make_directory(self, path: bytes, mode: int) -> None: ...
    def make_node(self, path: bytes, mode: int, device: int) -> None: ...
    def make_symbolic_link(self, target: bytes, path: bytes) -> None: ...
    def link(self, existing: bytes, path: bytes) -> None: ...
    def rename(self, old: bytes, new: bytes) -> None: ...
    def unlink(self, path: bytes) -> None: ...
    def remove_directory(self, path: bytes) -> None: ...
    def set_mode(self, path: bytes, mode: int) -> None: ...
    def set_owner(self, path: bytes, user: int, group: int, follow: bool = True) -> None: ...
    def set_times(self, path: bytes, accessed: int, modified: int, follow: bool = True) -> None: ...
    def attributes(self, path: bytes) -> dict[bytes, bytes]: ...
    def set_attribute(self, path: bytes, name: bytes, value: bytes | None) -> None: ...


class RealFiles:
    def open(self, path: bytes, flags: int, mode: int) -> OpenFile:
        descriptor = os.open(path, flags | os.O_NONBLOCK, mode)
        file = (NamedPipe if stat.S_ISFIFO(os.fstat(descriptor).st_mode) else SystemFile)(descriptor)
        file.append = bool(flags & os.O_APPEND)
        return file

    def status(self, path: bytes, follow: bool = True) -> Status:
        return statx(AT_FDCWD, path, 0 if follow else AT_SYMLINK_NOFOLLOW)

    def check_access(self, path: bytes, mode: int) -> None:
        checked(libc.access(path, mode))

    def names(self, path: bytes) -> list[bytes]:
        return os.listdir(path)

    def real_path(self, path: bytes) -> bytes:
        os.stat(path)  # realpath lets "file/.." pass
        return os.path.realpath(path, strict=True)

    def space(self, path: bytes) -> os.statvfs_result:
        return os.statvfs(path)

    def read_link(self, path: bytes) -> bytes:
        return os.readlink(path)

    def make_directory(self, path: bytes, mode: int) -> None:
        os.mkdir(path, mode)

    def make_node(self, path: bytes, mode: int, device: int) -> None:
        os.mknod(path, mode, device)

    def make_symbolic_link(self, target: bytes, path: bytes) -> None:
        os.symlink(target, path)

    def link(self, existing: bytes, path: bytes) -> None:
        os.link(existing, path, follow_symlinks=False)

    def rename(self, old: bytes, new: bytes) -> None:
        os.rename(old, new)

    def unlink(self, path: bytes) -> None:
        os.unlink(path)

    def remove_directory(self, path: bytes) -> None:
        os.rmdir(path)

    def set_mode(self, path: bytes, mode: int) -> None:
        os.chmod(path, mode)

    def set_owner(self, path: bytes, user: int, group: int, follow: bool = True) -> None:
        os.chown(path, user, group, follow_symlinks=follow)

    def set_times(self, path: bytes, accessed: int, modified: int, follow: bool = True) -> None:
        os.utime(path, ns=(accessed, modified), follow_symlinks=follow)

    def attributes(self, path: bytes) -> dict[bytes, bytes]:
        return {os.fsencode(name): os.getxattr(path, name) for name in os.listxattr(path)}

    def set_attribute(self, path: bytes, name: bytes, value: bytes | None) -> None:
        if value is None:
            os.removexattr(path, name)
        else:
            os.setxattr(path, name, value)
