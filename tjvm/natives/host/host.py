"""The one door between a VM and the operating system."""

import contextlib
import errno
import os
import sys
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Self

from tjvm.natives.host.devices import GivenInput, Sink, Source
from tjvm.natives.host.files import FileSystem, RealFiles
from tjvm.natives.host.resources import OpenFile, Resource, StandardStream
from tjvm.natives.host.status import failure
from tjvm.natives.host.waiting import Waiters

if TYPE_CHECKING:
    from tjvm.natives.host.children import Child
    from tjvm.threads.runtime import Runtime
    from tjvm.threads.thread import JavaThread


NETWORK, SUBPROCESSES, WATCHING = "network", "subprocesses", "watching"
_STANDARD_STREAMS = {b"/dev/stdin": 0, b"/dev/stdout": 1, b"/dev/stderr": 2}


class Host:
    """To give a VM other streams or another environment, make one and `install` it before the VM boots.

    The numbers that the program knows as descriptors are keys of `resources`. They are never reused, and say
    nothing about the process's own descriptors.
    """

    def __init__(
        self,
        vm: Runtime,
        *,
        stdin: bytes | None = None,
        stdout: Callable[[bytes], object] | None = None,
        stderr: Callable[[bytes], object] | None = None,
        environment: Mapping[str, str] | None = None,
    ) -> None:
        self.vm = vm
        self.files: FileSystem = RealFiles()
        self.environment = dict(os.environ if environment is None else environment)
        self.name = os.uname().nodename
        self.children: dict[int, Child] = {}  # by process id
        self.waiters = Waiters()
        self.resources: dict[int, Resource] = {}
        self.next_number = 3
        # Python notes a stream that was closed at start-up. By now its number is some other file's.
        for number, stream in enumerate((sys.__stdin__, sys.__stdout__, sys.__stderr__)):
            with contextlib.suppress(OSError):
                if stream:
                    self.resources[number] = StandardStream(number)
        if stdin is not None:
            self.resources[0] = GivenInput(stdin)
        self.resources |= {number: Sink(to) for number, to in ((1, stdout), (2, stderr)) if to}
        self._stderr = stderr
        vm.cleanup.callback(self.close_all)

    def install(self) -> Self:
        host: Host = self
        self.vm.provide(Host, host)
        if self._stderr:
            self.vm.write_message = self._stderr
        return self

    def permit(self, capability: str, action: str) -> None:
        """Called before each use of NETWORK, SUBPROCESSES or WATCHING. To refuse, raise a Refusal."""

    def add(self, resource: Resource) -> int:
        self.resources[self.next_number] = resource
        self.next_number += 1
        return self.next_number - 1

    def get[Kind: Resource](self, number: int, kind: type[Kind]) -> Kind:
        resource = self.resources.get(number)
        if not isinstance(resource, kind):
            raise failure(errno.EBADF)
        return resource

    def file(self, number: int) -> OpenFile:
        return self.get(number, OpenFile)

    def open(self, path: bytes, flags: int, mode: int = 0o666) -> int:
        if path in (b"/dev/random", b"/dev/urandom"):
            return self.add(Source(lambda size: self.vm.scheduler.strategy.entropy(size)))
        if path in _STANDARD_STREAMS:
            return self.add(self.file(_STANDARD_STREAMS[path]).copy())
        return self.add(self.files.open(path, flags, mode))

    def close(self, number: int, replacement: Resource | None = None) -> None:
        """A thread that waits for it wakes, and finds it gone or replaced."""
        resource = self.get(number, Resource)
        del self.resources[number]
        if replacement:
            self.resources[number] = replacement
        self.waiters.wake_for(resource)
        resource.close()

    def close_all(self) -> None:
        while self.resources:
            with contextlib.suppress(OSError):
                self.resources.popitem()[1].close()

    def socket_name(self, path: bytes, binding: bool) -> bytes:
        """What the operating system is to call the Unix-domain socket at this path."""
        return path

    def map(self, file: OpenFile, position: int, size: int, writable: bool, shared: bool) -> int:
        descriptor, start = file.backing()
        return self.vm.heap.off_heap.map_file(descriptor, start + position, size, writable, shared)

    def unmap(self, address: int, size: int) -> None:
        self.vm.heap.off_heap.unmap(address, size)


def host_of(thread: JavaThread) -> Host:
    return thread.vm.part(Host)
