"""The things that a program holds by number: open files above all."""

import copy
import errno
import fcntl
import os
import select
import stat
import struct
import sys
import termios
from typing import Self

from tjvm.natives.host.status import AT_EMPTY_PATH, Status, failure, statx

_FLOCK = struct.Struct("hhqqi4x")


class Resource:
    rewindable = True  # all of its state is in this object, none in the operating system
    frozen = False  # it belongs to a sandbox's mark, so only a copy of it may change

    def copy(self) -> Self:
        thawed = copy.copy(self)
        thawed.frozen = False
        return thawed

    def close(self) -> None:
        pass


class Listing(Resource):
    """What is left to read of a directory or a table, and the descriptor that closes with it."""

    def __init__(self, items: list[bytes], descriptor: int | None = None) -> None:
        self.items, self.descriptor, self.position = items, descriptor, 0

    def next(self) -> bytes | None:
        self.position += 1
        return self.items[self.position - 1] if self.position <= len(self.items) else None


class OpenFile(Resource):
    """Like /dev/null, unless a subclass says otherwise. No method waits: it raises BlockingIOError."""

    blocking = True  # whether the program expects to wait
    append = False
    path = b""  # names this very file, wherever it has moved to

    def fileno(self) -> int:
        raise failure(errno.EBADF)

    def ready(self, events: int) -> int:
        return events

    def read(self, into: memoryview) -> int:
        return 0

    def write(self, data: memoryview) -> int:
        return len(data)

    def read_at(self, into: memoryview, position: int) -> int:
        return self.read(into)

    def write_at(self, data: memoryview, position: int) -> int:
        return self.write(data)

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        return 0

    def status(self) -> Status:
        return Status(stat.S_IFCHR | 0o666)

    def size(self) -> int:
        return self.status().size

    def available(self) -> int:
        return max(self.size() - self.seek(0, os.SEEK_CUR), 0)

    def is_terminal(self) -> bool:
        return False

    def truncate(self, size: int) -> None:
        raise failure(errno.EINVAL)

    def sync(self) -> None:
        pass

    def lock(self, kind: int, position: int, size: int) -> None:
        """The library itself keeps the locks of one VM apart."""

    def backing(self) -> tuple[int, int]:
        """For mapping it: a descriptor of the process's, and where in that this file begins."""
        raise failure(errno.ENODEV)


class SystemFile(OpenFile):
    """A descriptor of the operating system's. Unless it is a plain file's, it is in non-blocking mode."""

    rewindable = False

    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor
        self.path = b"/proc/self/fd/%d" % descriptor

    def fileno(self) -> int:
        if self.descriptor < 0:
            raise failure(errno.EBADF)
        return self.descriptor

    def copy(self) -> Self:
        return type(self)(os.dup(self.descriptor))

    def close(self) -> None:
        descriptor, self.descriptor = self.descriptor, -1
        if descriptor >= 0:
            os.close(descriptor)

    def ready(self, events: int) -> int:
        poller = select.poll()
        poller.register(self.fileno(), events)
        return sum(happened for _, happened in poller.poll(0))

    def read(self, into: memoryview) -> int:
        return os.readv(self.descriptor, (into,))

    def write(self, data: memoryview) -> int:
        return os.write(self.descriptor, data)

    def read_at(self, into: memoryview, position: int) -> int:
        return os.preadv(self.descriptor, (into,), position)

    def write_at(self, data: memoryview, position: int) -> int:
        return os.pwrite(self.descriptor, data, position)

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        return os.lseek(self.descriptor, offset, whence)

    def status(self) -> Status:
        return statx(self.descriptor, b"", AT_EMPTY_PATH)

    def available(self) -> int:
        if stat.S_ISREG(self.status().mode):
            return super().available()
        try:
            return int.from_bytes(fcntl.ioctl(self.descriptor, termios.FIONREAD, bytes(4)), sys.byteorder)
        except OSError:
            return super().available()

    def is_terminal(self) -> bool:
        return os.isatty(self.descriptor)

    def truncate(self, size: int) -> None:
        os.ftruncate(self.descriptor, size)

    def sync(self) -> None:
        os.fsync(self.descriptor)

    def lock(self, kind: int, position: int, size: int) -> None:
        fcntl.fcntl(self.descriptor, fcntl.F_SETLK, _FLOCK.pack(kind, os.SEEK_SET, position, size, 0))

    def backing(self) -> tuple[int, int]:
        return self.descriptor, 0


class NamedPipe(SystemFile):
    def read(self, into: memoryview) -> int:
        """Until its first writer comes, a read would look like the end."""
        if not self.ready(select.POLLIN):
            raise failure(errno.EAGAIN)
        return super().read(into)


class StandardStream(NamedPipe):
    """Other processes share it, so its mode is left alone: it is asked first whether it is ready."""

    def __init__(self, descriptor: int) -> None:
        super().__init__(descriptor)
        self.append = bool(fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_APPEND)
        self._plain = stat.S_ISREG(self.status().mode)
        self._writable = select.poll()
        self._writable.register(descriptor, select.POLLOUT)

    def copy(self) -> Self:
        return self

    def close(self) -> None:
        """It belongs to the process, which may outlive the VM."""

    def write(self, data: memoryview) -> int:
        if self._plain:
            return os.write(self.descriptor, data)
        if not self._writable.poll(0):
            raise failure(errno.EAGAIN)
        return os.write(self.descriptor, data[: select.PIPE_BUF])  # all that readiness promises room for
