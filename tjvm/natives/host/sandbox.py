"""A host on which a program can run thousands of times: nothing outside it changes, and it can be rewound."""

import errno
import functools
import os
import stat
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from tjvm.heap import offheap
from tjvm.natives.host.devices import GivenInput
from tjvm.natives.host.host import NETWORK, SUBPROCESSES, Host
from tjvm.natives.host.overlay import Overlay
from tjvm.natives.host.resources import OpenFile, Resource
from tjvm.natives.host.sealed import SealedWaiters
from tjvm.natives.host.status import Refusal, failure
from tjvm.natives.host.tree import Changes, Tree

if TYPE_CHECKING:
    from tjvm.threads.runtime import Runtime

INPUT_LIMIT = 64 << 20

# What was written last, to which stream, and all that came before it. Marks share the earlier parts.
Written = tuple[bytes, int, "Written"] | None


class RecordedInput(GivenInput):
    """The process's standard input, which is read to its end when the program first asks for any."""

    def __init__(self, given: bytes | None) -> None:
        super().__init__(given or b"")
        self.is_known = given is not None

    def available(self) -> int:
        if not self.is_known and sys.__stdin__:
            if os.isatty(0):
                os.write(2, b"tjvm: the program reads its standard input. Type all of it, then Ctrl-D.\n")
            with open(0, "rb", closefd=False) as stream:
                self.data = stream.read(INPUT_LIMIT + 1)
        self.is_known = True
        if len(self.data) > INPUT_LIMIT:
            raise Refusal(f"A search takes no more than {INPUT_LIMIT >> 20} MB of standard input")
        return super().available()


class FileMapping(NamedTuple):
    file: OpenFile
    backing: tuple[int, int]
    position: int
    size: int
    writable: bool
    shared: bool


class Mark(NamedTuple):
    resources: dict[int, Resource]
    next_number: int
    written: Written
    input_position: int
    changes: Changes
    mappings: dict[int, FileMapping]
    private_memory: dict[int, bytes]


class Sandbox(Host):
    """`Sandbox(vm).install()` before the VM boots. Mark and rewind it along with the VM's region."""

    def __init__(
        self,
        vm: Runtime,
        *,
        stdin: bytes | None = None,
        environment: Mapping[str, str] | None = None,
        allow_network: bool = False,
        allow_subprocesses: bool = False,
    ) -> None:
        stdout, stderr = functools.partial(self._write, 1), functools.partial(self._write, 2)
        super().__init__(vm, stdout=stdout, stderr=stderr, environment=environment)
        self.refusals: list[str] = []  # each once; rewinding keeps them
        self.resources[0] = self._input = RecordedInput(stdin)
        self._allowed = {NETWORK: allow_network, SUBPROCESSES: allow_subprocesses}
        self._tree = Tree(lambda: vm.scheduler.strategy.clock.since_epoch())
        self.files = Overlay(self._tree, self._follow_contents)
        self._written: Written = None
        self._mappings: dict[int, FileMapping] = {}  # replaced, never changed: marks share it
        self._has_writable_mapping = self._has_used_system = False
        if not allow_network:
            self.name = "localhost"  # any other would have to be looked up
        if not (allow_network or allow_subprocesses):
            self.waiters = SealedWaiters()
        vm.cleanup.callback(self._tree.scratch.close)
        vm.cleanup.callback(self._let_go_of_system)

    @property
    def output(self) -> bytes:
        """Standard output and standard error together, in the order of writing."""
        return self._written_to(1, 2)

    @property
    def stdout(self) -> bytes:
        return self._written_to(1)

    @property
    def stderr(self) -> bytes:
        return self._written_to(2)

    @property
    def input(self) -> bytes | None:
        """What to give another sandbox as `stdin`, for the same run. None until the program reads any."""
        return self._input.data if self._input.is_known else None

    def _write(self, stream: int, data: bytes) -> None:
        self._written = data, stream, self._written

    def _written_to(self, *streams: int) -> bytes:
        parts, written = [], self._written
        while written:
            data, stream, written = written
            if stream in streams:
                parts.append(data)
        return b"".join(reversed(parts))

    def permit(self, capability: str, action: str) -> None:
        if self._allowed.get(capability):
            return
        if capability in self._allowed:
            advice = f"a search runs it many times, so that needs --allow-{capability}"
        else:
            advice = "a search cannot offer that, since its files are in memory"
        reason = f"The program tried to {action}; {advice}"
        if reason not in self.refusals:
            self.refusals.append(reason)
        raise Refusal(reason)

    def add(self, resource: Resource) -> int:
        self._has_used_system |= not resource.rewindable
        return super().add(resource)

    def get[Kind: Resource](self, number: int, kind: type[Kind]) -> Kind:
        resource = super().get(number, kind)
        if resource.frozen:
            resource = self.resources[number] = resource.copy()
        return resource

    def socket_name(self, path: bytes, binding: bool) -> bytes:
        """A socket that the program binds has its file in the overlay, and a name that needs no real one."""
        if binding:
            try:
                self.files.make_node(path, stat.S_IFSOCK | 0o777, 0)
            except FileExistsError:
                raise failure(errno.EADDRINUSE) from None
        node = self._tree.find(path)
        return node.real or b"\0%d %x\0%s" % (os.getpid(), id(node), path)

    def map(self, file: OpenFile, position: int, size: int, writable: bool, shared: bool) -> int:
        address = super().map(file, position, size, writable, shared)
        mapping = FileMapping(file, file.backing(), position, size, writable, shared)
        self._use_mappings(self._mappings | {address: mapping})
        return address

    def unmap(self, address: int, size: int) -> None:
        super().unmap(address, size)
        self._use_mappings({at: mapping for at, mapping in self._mappings.items() if at != address})

    def _use_mappings(self, mappings: dict[int, FileMapping]) -> None:
        if self._has_writable_mapping:
            self._tree.saved = None
        self._mappings = mappings
        self._has_writable_mapping = any(mapping.writable for mapping in mappings.values())

    def _place(self, address: int, mapping: FileMapping) -> None:
        _, (descriptor, start), position, size, writable, shared = mapping
        offheap.place(
            self.vm.region, address, offheap.Mapping(descriptor, start + position, size, writable, shared)
        )

    def _follow_contents(self) -> None:
        """A real file has been copied into the overlay, and what was mapped of it must show the copy."""
        for address, mapping in self._mappings.items():
            if mapping.backing != (backing := mapping.file.backing()):
                self._mappings = self._mappings | {address: mapping._replace(backing=backing)}
                self._place(address, self._mappings[address])

    @property
    def can_mark(self) -> bool:
        """False while the program has a pipe, selector, socket or child: the system has their state.

        It stays false once a thread has been parked on one, since a complete search cannot follow that."""
        is_rewindable = all(resource.rewindable for resource in self.resources.values())
        return is_rewindable and not (self.children or self.waiters.has_parked)

    def mark(self) -> Mark:
        """It can be rewound to any number of times, and in any order with other marks."""
        for resource in self.resources.values():
            resource.frozen = resource.rewindable
        if self._has_writable_mapping:
            self._tree.saved = None
        private = {
            address: self.vm.region.read(address, mapping.size)
            for address, mapping in self._mappings.items()
            if mapping.writable and not mapping.shared
        }
        streams = self._written, self._input.position
        return Mark(
            dict(self.resources), self.next_number, *streams, self._tree.save(), self._mappings, private
        )

    def rewind(self, mark: Mark) -> None:
        """Whatever `can_mark` objects to is closed, even if it is older than the mark."""
        if self._has_used_system or self.children:
            self._let_go_of_system()
        self.resources, self.next_number = mark.resources.copy(), mark.next_number
        self._written, self._input.position = mark.written, mark.input_position
        if self._tree.saved is not mark.changes or self._has_writable_mapping:
            self._tree.restore(mark.changes)
        if self._mappings is not mark.mappings:
            for address, mapping in mark.mappings.items():
                if self._mappings.get(address) is not mapping:
                    self._place(address, mapping)
            self._use_mappings(mark.mappings)
        for address, data in mark.private_memory.items():
            self.vm.region.write(address, data)

    def _let_go_of_system(self) -> None:
        self._has_used_system = False
        self.waiters.forget()
        for resource in self.resources.values():
            if not resource.rewindable:
                self.waiters.wake_for(resource)
                resource.close()
        while self.children:
            self.children.popitem()[1].kill()
