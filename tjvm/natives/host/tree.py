"""A tree of files in memory. The real ones show through until they are changed, and are only ever read."""

import contextlib
import errno
import os
import stat
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakValueDictionary

from tjvm.natives.host.files import RealFiles
from tjvm.natives.host.scratch import Scratch
from tjvm.natives.host.status import Status, failure

if TYPE_CHECKING:
    pass

_MAX_LINKS, _MAX_NAME = 40, 255
_FIRST_INODE = 1 << 48  # above those of real files


class State(NamedTuple):
    status: Status
    parent: Node | None  # of a directory; the root has none
    target: bytes = b""  # of a symbolic link
    extent: int = 0  # where Scratch has the contents; 0 while they are the real file's
    attributes: dict[bytes, bytes] | None = None  # None while they are the real file's


class Node:
    """A file, directory or link. What has happened to it since `original` is kept by the Tree."""

    def __init__(self, original: State, real: bytes | None = None) -> None:
        self.original, self.real = original, real
        self.real_children: dict[bytes, Node] = {}


class Place(NamedTuple):
    """A name in a directory, and what is there."""

    directory: Node
    name: bytes
    node: Node | None
    path: bytes


class Changes(NamedTuple):
    states: dict[Node, State]
    entries: dict[Node, dict[bytes, Node | None]]  # None hides a real file
    contents: dict[int, bytes]
    inodes: int


class Tree:
    def __init__(self, now: Callable[[], int]) -> None:
        self.now = now
        self.real = RealFiles()
        self.root = Node(State(self.real.status(b"/"), None), b"/")
        self.scratch = Scratch()
        self._working_directory = os.getcwdb()
        self._user, self._groups = os.geteuid(), {os.getegid(), *os.getgroups()}
        self._hard_links: dict[tuple[int, int], Node] = {}
        self._named: WeakValueDictionary[bytes, Node] = WeakValueDictionary()
        self.saved: Changes | None = None  # what `save` would give, if that is known
        self.restore(Changes({}, {}, {}, _FIRST_INODE))

    def save(self) -> Changes:
        if self.saved is None:
            entries = {directory: dict(names) for directory, names in self._entries.items()}
            self.saved = Changes(dict(self._states), entries, self.scratch.save(), self._inodes)
        return self.saved

    def restore(self, changes: Changes) -> None:
        self._states, self._inodes = dict(changes.states), changes.inodes
        self._entries = {directory: dict(names) for directory, names in changes.entries.items()}
        self.scratch.load(changes.contents)
        self.saved = changes

    def state(self, node: Node) -> State:
        return self._states.get(node, node.original)

    def status(self, node: Node) -> Status:
        status, _, _, extent, _ = self.state(node)
        return status._replace(size=self.scratch.sizes[extent]) if extent else status

    def is_directory(self, node: Node) -> bool:
        return stat.S_ISDIR(self.state(node).status.mode)

    def change(self, node: Node, **fields: Any) -> None:
        self._states[node], self.saved = self.state(node)._replace(**fields), None

    def change_status(self, node: Node, **fields: Any) -> None:
        self.change(node, status=self.state(node).status._replace(changed=self.now(), **fields))

    def require(self, node: Node, access: int) -> None:
        status = self.state(node).status
        if self._user == 0:
            allowed = 0o7 if stat.S_ISDIR(status.mode) or status.mode & 0o111 else 0o6
        else:
            allowed = status.mode >> (6 if status.user == self._user else 3 * (status.group in self._groups))
        if access & ~allowed:
            raise failure(errno.EACCES)

    def require_owner(self, node: Node) -> None:
        if self._user not in (0, self.state(node).status.user):
            raise failure(errno.EPERM)

    def name_for(self, node: Node) -> bytes:
        """A path that leads to the node wherever it is. No program can spell it."""
        name = b"\0%d" % id(node)
        self._named[name] = node
        return name

    def child(self, directory: Node, name: bytes) -> Node | None:
        if name in (b".", b".."):
            return (name == b".." and self.state(directory).parent) or directory
        if len(name) > _MAX_NAME:
            raise failure(errno.ENAMETOOLONG)
        if name in (changed := self._entries.get(directory, {})):
            return changed[name]
        if directory.real and name not in directory.real_children:
            with contextlib.suppress(FileNotFoundError):
                directory.real_children[name] = self._discover(directory, os.path.join(directory.real, name))
        return directory.real_children.get(name)

    def _discover(self, directory: Node, path: bytes) -> Node:
        status = self.real.status(path, follow=False)
        node = Node(
            State(status, directory, self.real.read_link(path) if stat.S_ISLNK(status.mode) else b""), path
        )
        if stat.S_ISREG(status.mode) and status.links > 1:
            return self._hard_links.setdefault((status.device, status.inode), node)
        return node

    def names(self, directory: Node) -> list[bytes]:
        """Sorted, so that every run sees one order."""
        changed = self._entries.get(directory, {})
        names = {*changed, *(self.real.names(directory.real) if directory.real else ())}
        return sorted(name for name in names if changed.get(name, True))

    def locate(self, path: bytes, follow: bool) -> Place:
        if not path:
            raise failure(errno.ENOENT)
        if path.startswith(b"\0"):
            start, _, path = path.partition(b"/")
            node: Node | None = self._named[start]
        else:
            node, path = self.root, os.path.join(self._working_directory, path)
        pending, links = _reversed_names(path), 0
        place = Place(self.root, b".", node, b"/")
        while pending:
            directory, name = place.node, pending.pop()
            if directory is None or not self.is_directory(directory):
                raise failure(errno.ENOTDIR if directory else errno.ENOENT)
            self.require(directory, os.X_OK)
            node = self.child(directory, name)
            if node and (target := self.state(node).target) and (pending or follow):
                if (links := links + 1) > _MAX_LINKS:
                    raise failure(errno.ELOOP)
                pending += _reversed_names(target)
                if target.startswith(b"/"):
                    place = Place(self.root, b".", self.root, b"/")
            else:
                place = Place(directory, name, node, os.path.normpath(os.path.join(place.path, name)))
        return place

    def find(self, path: bytes, follow: bool = True) -> Node:
        node = self.locate(path, follow).node
        if node is None:
            raise failure(errno.ENOENT)
        return node

    def put(self, place: Place, node: Node | None) -> None:
        self._entries.setdefault(place.directory, {})[place.name] = node
        self.change_status(place.directory, modified=self.now())

    def create(self, place: Place, mode: int, target: bytes = b"") -> Node:
        self.require_vacant(place)
        self._inodes += 1
        device, now = self.state(place.directory).status.device, self.now()
        status = Status(mode, len(target), self._inodes, device, 0, 1, self._user, os.getegid(), *[now] * 4)
        extent = self.scratch.new_extent() if stat.S_ISREG(mode) else 0
        node = Node(State(status, place.directory, target, extent, {}))
        self.put(place, node)
        return node

    def require_vacant(self, place: Place) -> None:
        if place.node:
            raise failure(errno.EEXIST)
        self.require(place.directory, os.W_OK)


def _reversed_names(path: bytes) -> list[bytes]:
    return [name for name in reversed(path.split(b"/")) if name]
