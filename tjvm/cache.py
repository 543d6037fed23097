"""Things that are dear to build and safe to lose, kept in the user's cache directory.

An entry is the file `<cache>/<kind>/<key>`: a header with a checksum, then the content. Entries hold
machine code, so one is read only from a folder that nobody but the user can write. Whatever goes
wrong with the cache, the caller still gets its content, freshly built.
"""

import contextlib
import fcntl
import hashlib
import mmap
import os
import stat
import struct
import zlib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
lazy import atexit
lazy import shutil
lazy import tempfile

lazy import platformdirs

KEPT_PER_KIND = 40

_PACKAGE = os.path.dirname(__file__)
_HEADER = struct.Struct("<4sIQ")  # magic, CRC-32, length; 16 bytes, so the content stays aligned
_MAGIC = b"tjvm"
_LOCK = ".lock"
_PARTIAL = ".partial"


def directory() -> Path:
    """The cache's root: $TJVM_CACHE, or the platform's place for a user's caches."""
    if chosen := os.environ.get("TJVM_CACHE"):
        return Path(chosen).absolute()
    return platformdirs.user_cache_path("tjvm")


def fetch(kind: str, key: str, build: Callable[[], bytes]) -> bytes | memoryview:
    """The content stored under `key`, which `build` makes if it is missing or damaged.

    `kind` and `key` must be fit for file names. `build` may itself fetch other entries.
    """
    folder = _folder_for(kind)
    if folder is None:
        return build()
    entry = folder / key
    if (content := _read(entry)) is not None:
        return content
    with _building(entry):
        if (content := _read(entry)) is not None:  # another process built it while we waited
            return content
        built = build()
        with contextlib.suppress(OSError):
            _write(entry, _header_of(built), built)
    _prune(folder)
    return built


def unpack(kind: str, files: Mapping[str, bytes]) -> Path:
    """A folder that holds these files, by relative path, and stays while this process lives.

    The same files get the same folder in every run. Without a cache it is a temporary one.
    """
    if (parent := _folder_for(kind)) is not None:
        digest = hashlib.sha256()
        for name, content in sorted(files.items()):
            digest.update(os.fsencode(f"{name}:{len(content)}:") + content)
        folder = parent / digest.hexdigest()[:32]
        with contextlib.suppress(OSError):
            folder.mkdir(mode=0o700, exist_ok=True)
            fcntl.flock(os.open(folder, os.O_RDONLY), fcntl.LOCK_SH)  # never closed: it keeps pruning away
            if _fill(folder, files):
                _prune(parent)
            _touch(folder)
            return folder
    folder = Path(tempfile.mkdtemp(prefix="tjvm-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    _fill(folder, files)
    return folder


class Pigeonholes:
    """Many small entries of one kind, by digest. Each has two places, and evicts the older holder."""

    COUNT = 1 << 15

    def __init__(self, kind: str) -> None:
        self._folder = _folder_for(kind)

    def _places(self, digest: bytes) -> list[str]:
        numbers = (int.from_bytes(part) % self.COUNT for part in (digest[:4], digest[4:8]))
        return [f"{self._folder}/{number:04x}" for number in numbers] if self._folder else []

    def _find(self, digest: bytes) -> tuple[str, bytes] | None:
        for place in self._places(digest):
            try:
                with open(place, "rb", buffering=0) as file:
                    stored = file.readall()
            except OSError:
                continue
            content = stored[_HEADER.size :]
            if content.startswith(digest) and stored.startswith(_header_of(content)):
                return place, content[len(digest) :]
        return None

    def get(self, digest: bytes) -> bytes | None:
        found = self._find(digest)
        return found[1] if found else None

    def put(self, digest: bytes, content: bytes) -> None:
        found = self._find(digest)
        if places := [found[0]] if found else self._places(digest):
            with contextlib.suppress(OSError):
                _write(Path(min(places, key=_written_at)), _header_of(digest + content), digest, content)


def _written_at(path: str) -> float:
    return os.path.getmtime(path) if os.path.exists(path) else 0


def source_key(*paths: str, without: str = "") -> str:
    """A digest of tjvm's own source, for keys of entries that this source generates.

    Each path is a file or a package relative to `tjvm/`, such as "vm.py" or "engine".
    A subpackage called `without` is left out.
    """
    digest = hashlib.sha256()
    for path in paths:
        for name in _source_files(os.path.join(_PACKAGE, path), without):
            with open(name, "rb", buffering=0) as file:
                content = file.read()
            digest.update(f"{name.removeprefix(_PACKAGE)}:{len(content)}:".encode())
            digest.update(content)
    return digest.hexdigest()[:32]


def _folder_for(kind: str) -> Path | None:
    """The folder for one kind of entry, or None if there is none that only the user can write."""
    folder = directory() / kind
    try:
        if not folder.is_dir():
            folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            folder.mkdir(mode=0o700, exist_ok=True)
        return folder if _is_private(folder.stat()) else None
    except OSError:
        return None


def _source_files(path: str, without: str) -> Iterator[str]:
    if path.endswith(".py"):
        yield path
        return
    for child in sorted(os.scandir(path), key=lambda child: child.name):
        if child.name.endswith(".py") or (child.is_dir() and child.name not in ("__pycache__", without)):
            yield from _source_files(child.path, without)


def _is_private(status: os.stat_result) -> bool:
    return status.st_uid == os.geteuid() and not status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)


def _read(entry: Path) -> memoryview | None:
    try:
        with open(entry, "rb", buffering=0) as file:
            status = os.fstat(file.fileno())
            if status.st_size < _HEADER.size or not _is_private(status):
                return None
            # Entries are replaced by renaming and never rewritten, so a mapping stays whole.
            mapped = mmap.mmap(file.fileno(), 0, mmap.MAP_SHARED | mmap.MAP_POPULATE, mmap.PROT_READ)
    except OSError:
        return None
    content = memoryview(mapped)[_HEADER.size :]
    if mapped[: _HEADER.size] != _header_of(content):
        return None
    _touch(entry)
    return content


def _touch(entry: Path) -> None:
    with contextlib.suppress(OSError):
        os.utime(entry)  # pruning goes by this time


def _header_of(content: bytes | memoryview) -> bytes:
    return _HEADER.pack(_MAGIC, zlib.crc32(content), len(content))


def _write(path: Path, *parts: bytes) -> None:
    partial = path.with_name(f"{path.name}.{os.getpid()}{_PARTIAL}")
    try:
        with open(partial, "wb", opener=_open_privately) as file:
            file.writelines(parts)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _fill(folder: Path, files: Mapping[str, bytes]) -> bool:
    """Write those files that are missing or damaged, and say whether there were any."""
    wrote = False
    for name, content in files.items():
        path = folder / name
        if not path.is_file() or path.read_bytes() != content:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            _write(path, content)
            wrote = True
    return wrote


def _open_privately(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


@contextlib.contextmanager
def _building(entry: Path) -> Iterator[None]:
    """Be the one process that builds this entry. Without a lock, the worst is building twice."""
    name = entry.with_name(entry.name + _LOCK)
    with contextlib.ExitStack() as cleanup:
        with contextlib.suppress(OSError):
            lock = cleanup.enter_context(open(name, "wb", opener=_open_privately))
            fcntl.flock(lock, fcntl.LOCK_EX)
        try:
            yield
        finally:
            with contextlib.suppress(OSError):
                name.unlink()


def _prune(folder: Path) -> None:
    """Keep the most recently used entries. What killed builders left behind ages out with the rest."""
    with contextlib.suppress(OSError):
        newest_first = sorted(os.scandir(folder), key=lambda file: file.stat().st_mtime_ns, reverse=True)
        entries = 0
        for file in newest_first:
            if entries >= KEPT_PER_KIND:
                _remove(file)
            elif not file.name.endswith((_LOCK, _PARTIAL)):
                entries += 1


def _remove(entry: os.DirEntry[str]) -> None:
    if not entry.is_dir(follow_symlinks=False):
        os.unlink(entry)
        return
    folder = os.open(entry, os.O_RDONLY)
    try:
        with contextlib.suppress(BlockingIOError):  # a running program still reads from it
            fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
            shutil.rmtree(entry)
    finally:
        os.close(folder)
