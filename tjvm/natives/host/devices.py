"""Open files that exist in Python alone."""

import errno
import os
import stat
from collections.abc import Callable
from typing import Self

from tjvm.natives.host.resources import OpenFile
from tjvm.natives.host.status import Status, failure


class Source(OpenFile):
    """Never runs dry, like /dev/urandom."""

    def __init__(self, produce: Callable[[int], bytes]) -> None:
        self._produce = produce

    def read(self, into: memoryview) -> int:
        into[:] = self._produce(len(into))
        return len(into)


class Pipe(OpenFile):
    """Looks like an end of a pipe whose other end is closed. Every descriptor for it shares its state."""

    def copy(self) -> Self:
        return self

    def write(self, data: memoryview) -> int:
        raise failure(errno.EPIPE)

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        raise failure(errno.ESPIPE)

    def read_at(self, into: memoryview, position: int) -> int:
        raise failure(errno.ESPIPE)

    write_at = read_at  # type: ignore[assignment]

    def status(self) -> Status:
        return Status(stat.S_IFIFO | 0o600)

    def available(self) -> int:
        return 0


class Sink(Pipe):
    def __init__(self, consume: Callable[[bytes], object]) -> None:
        self.consume = consume

    def write(self, data: memoryview) -> int:
        self.consume(bytes(data))
        return len(data)


class GivenInput(Pipe):
    def __init__(self, data: bytes) -> None:
        self.data, self.position = data, 0

    def available(self) -> int:
        return len(self.data) - self.position

    def read(self, into: memoryview) -> int:
        count = min(len(into), self.available())
        into[:count] = self.data[self.position : self.position + count]
        self.position += count
        return count
