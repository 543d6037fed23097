"""The file system of a sandbox: Linux's rules, applied to a Tree."""

import errno
import os
import stat
from collections.abc import Callable
from typing import TYPE_CHECKING

from tjvm.natives.host.devices import Source
from tjvm.natives.host.resources import OpenFile, SystemFile
from tjvm.natives.host.status import Refusal, Status, failure
from tjvm.natives.host.tree import Node, Place, Tree

if TYPE_CHECKING:
    pass

_NULL, _ZERO = os.makedev(1, 3), os.makedev(1, 5)
_ACCESS = {os.O_RDONLY: os.R_OK, os.O_WRONLY: os.W_OK, os.O_RDWR: os.R_OK | os.W_OK}


class _RealContents(SystemFile):
    """Marks share it with the running program, so it closes when the last of them lets go."""

    def __init__(self, path: bytes) -> None:
        self.descriptor = -1
        super().__init__(os.open(path, os.O_RDONLY | os.O_NONBLOCK))

    def __del__(self) -> None:
        self.close()


class OverlayFile(OpenFile):
    def __init__(self, tree: Tree, node: Node, access: int, append: bool) -> None:
        self.tree, self.node, self.access, self.append = tree, node, access, append
        self.path, self.position = tree.name_for(node), 0
        self._real = _RealContents(node.real) if node.real and not tree.state(node).extent else None

    def status(self) -> Status:
        return self.tree.status(self.node)

    def backing(self) -> tuple[int, int]:
        if extent := self.tree.state(self.node).extent:
            return self.tree.scratch.descriptor, extent
        if self._real is None:
            raise failure(errno.EISDIR)
        return self._real.backing()

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        offset += self.position if whence == os.SEEK_CUR else self.size() if whence == os.SEEK_END else 0
        if offset < 0:
            raise failure(errno.EINVAL)
        self.position = offset
        return offset

    def read(self, into: memoryview) -> int:
        count = self.read_at(into, self.position)
        self.position += count
        return count

    def read_at(self, into: memoryview, position: int) -> int:
        if not self.access & os.R_OK:
            raise failure(errno.EBADF)
        descriptor, extent = self.backing()
        if extent and not (into := into[: max(self.size() - position, 0)]):
            return 0
        return os.preadv(descriptor, (into,), extent + position)

    def write(self, data: memoryview) -> int:
        count = self.write_at(data, self.position)
        self.position = self.size() if self.append else self.position + count
        return count

    def write_at(self, data: memoryview, position: int) -> int:
        if not self.access & os.W_OK:
            raise failure(errno.EBADF)
        size = self.size()
        position = size if self.append else position
        self.truncate(max(size, position + len(data)))
        return self.tree.scratch.write_at(data, self.tree.state(self.node).extent + position)

    def truncate(self, size: int) -> None:
        if size < 0 or not self.access & os.W_OK:
            raise failure(errno.EINVAL)
        self.tree.scratch.resize(self.tree.state(self.node).extent, size)
        self.tree.change_status(self.node, modified=self.tree.now())


class Overlay:
    def __init__(self, tree: Tree, contents_moved: Callable[[], None]) -> None:
        self.tree, self._contents_moved = tree, contents_moved
        self._umask = os.umask(0o022)
        os.umask(self._umask)

    def open(self, path: bytes, flags: int, mode: int) -> OpenFile:
        tree, access = self.tree, _ACCESS[flags & os.O_ACCMODE]
        place = tree.locate(path, follow=not flags & (os.O_NOFOLLOW | os.O_EXCL))
        if flags & os.O_CREAT and (flags & os.O_EXCL or not place.node):
            node = tree.create(place, stat.S_IFREG | mode & ~self._umask)
            return OverlayFile(tree, node, access, bool(flags & os.O_APPEND))
        node = _existing(place)
        status = tree.status(node)
        if stat.S_ISLNK(status.mode):
            raise failure(errno.ELOOP)
        if stat.S_ISDIR(status.mode) and access & os.W_OK:
            raise failure(errno.EISDIR)
        tree.require(node, access)
        if not (stat.S_ISREG(status.mode) or stat.S_ISDIR(status.mode)):
            return _device(status)
        if access & os.W_OK and not tree.state(node).extent:
            self._copy_up(node, empty=bool(flags & os.O_TRUNC))
        file = OverlayFile(tree, node, access, bool(flags & os.O_APPEND))
        if flags & os.O_TRUNC:
            file.truncate(0)
        return file

    def _copy_up(self, node: Node, empty: bool) -> None:
        scratch = self.tree.scratch
        extent, self.tree.saved = scratch.new_extent(), None
        if node.real and not empty:
            scratch.resize(extent, node.original.status.size)
            with open(node.real, "rb") as file:
                scratch.write_at(memoryview(file.read(node.original.status.size)), extent)
        self.tree.change(node, extent=extent)
        self._contents_moved()

    def status(self, path: bytes, follow: bool = True) -> Status:
        return self.tree.status(self.tree.find(path, follow))

    def check_access(self, path: bytes, mode: int) -> None:
        self.tree.require(self.tree.find(path), mode)

    def names(self, path: bytes) -> list[bytes]:
        directory = self.tree.find(path)
        if not self.tree.is_directory(directory):
            raise failure(errno.ENOTDIR)
        self.tree.require(directory, os.R_OK)
        return self.tree.names(directory)

    def real_path(self, path: bytes) -> bytes:
        place = self.tree.locate(path, follow=True)
        _existing(place)
        return place.path

    def space(self, path: bytes) -> os.statvfs_result:
        node = self.tree.find(path)
        while not node.real:
            node = node.original.parent or self.tree.root
        return self.tree.real.space(node.real)

    def read_link(self, path: bytes) -> bytes:
        if target := self.tree.state(self.tree.find(path, follow=False)).target:
            return target
        raise failure(errno.EINVAL)

    def make_directory(self, path: bytes, mode: int) -> None:
        self.make_node(path, stat.S_IFDIR | stat.S_IMODE(mode), 0)

    def make_node(self, path: bytes, mode: int, device: int) -> None:
        self.tree.create(self.tree.locate(path, follow=False), mode & ~self._umask)

    def make_symbolic_link(self, target: bytes, path: bytes) -> None:
        if not target:
            raise failure(errno.ENOENT)
        self.tree.create(self.tree.locate(path, follow=False), stat.S_IFLNK | 0o777, target)

    def link(self, existing: bytes, path: bytes) -> None:
        node, place = self.tree.find(existing, follow=False), self.tree.locate(path, follow=False)
        self.tree.require_vacant(place)
        if self.tree.is_directory(node):
            raise failure(errno.EPERM)
        self.tree.put(place, node)
        self._count_links(node, 1)

    def _count_links(self, node: Node, more: int) -> None:
        self.tree.change_status(node, links=self.tree.status(node).links + more)

    def rename(self, old: bytes, new: bytes) -> None:
        tree = self.tree
        source, target = tree.locate(old, follow=False), tree.locate(new, follow=False)
        if tree.status(source.directory).device != tree.status(target.directory).device:
            raise failure(errno.EXDEV)
        if {source.name, target.name} & {b".", b".."}:
            raise failure(errno.EBUSY)
        node = _existing(source)
        if self._contains(node, target.directory):
            raise failure(errno.EINVAL)
        if target.node is node:
            return
        if target.node and self._contains(target.node, source.directory):
            raise failure(errno.ENOTEMPTY)
        tree.require(source.directory, os.W_OK)
        tree.require(target.directory, os.W_OK)
        if target.node:
            self._remove(target, directory=tree.is_directory(node))
        tree.put(source, None)
        tree.put(target, node)
        tree.change(node, parent=target.directory)

    def _contains(self, ancestor: Node, directory: Node | None) -> bool:
        while directory and directory is not ancestor:
            directory = self.tree.state(directory).parent
        return directory is ancestor

    def unlink(self, path: bytes) -> None:
        self._remove(self.tree.locate(path, follow=False), directory=False)

    def remove_directory(self, path: bytes) -> None:
        self._remove(self.tree.locate(path, follow=False), directory=True)

    def _remove(self, place: Place, directory: bool) -> None:
        node = _existing(place)
        self.tree.require(place.directory, os.W_OK)
        if self.tree.is_directory(node) != directory:
            raise failure(errno.ENOTDIR if directory else errno.EISDIR)
        if place.name == b".":
            raise failure(errno.EINVAL)
        if directory and self.tree.names(node):
            raise failure(errno.ENOTEMPTY)
        self.tree.put(place, None)
        self._count_links(node, -1)

    def _owned(self, path: bytes, follow: bool = True) -> Node:
        node = self.tree.find(path, follow)
        self.tree.require_owner(node)
        return node

    def set_mode(self, path: bytes, mode: int) -> None:
        node = self._owned(path)
        self.tree.change_status(node, mode=stat.S_IFMT(self.tree.status(node).mode) | stat.S_IMODE(mode))

    def set_owner(self, path: bytes, user: int, group: int, follow: bool = True) -> None:
        wanted = {"user": user, "group": group}
        self.tree.change_status(self._owned(path, follow), **{k: v for k, v in wanted.items() if v != -1})

    def set_times(self, path: bytes, accessed: int, modified: int, follow: bool = True) -> None:
        self.tree.change_status(self._owned(path, follow), accessed=accessed, modified=modified)

    def attributes(self, path: bytes) -> dict[bytes, bytes]:
        node = self.tree.find(path)
        known = self.tree.state(node).attributes
        return self.tree.real.attributes(node.real or b"") if known is None else dict(known)

    def set_attribute(self, path: bytes, name: bytes, value: bytes | None) -> None:
        node, attributes = self.tree.find(path), self.attributes(path)
        self.tree.require(node, os.W_OK)
        if value is not None:
            attributes[name] = value
        elif attributes.pop(name, None) is None:
            raise failure(errno.ENODATA)
        self.tree.change(node, attributes=attributes)


def _existing(place: Place) -> Node:
    if place.node is None:
        raise failure(errno.ENOENT)
    return place.node


def _device(status: Status) -> OpenFile:
    if stat.S_ISCHR(status.mode) and status.special_device in (_NULL, _ZERO):
        return OpenFile() if status.special_device == _NULL else Source(bytes)
    raise Refusal("A search opens no device or named pipe, since even reading one changes it")
