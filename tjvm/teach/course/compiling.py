"""Class files for a handful of sources: those that ship with a lesson, if current, or else javac's."""

import hashlib
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import msgpack

from tjvm import cache
from tjvm.launch.errors import LaunchError
from tjvm.launch.javac import RELEASE, Javac, find_javac

Files = Mapping[str, bytes]

_STAMP = "stamp.toml"
_OPTIONS = ("-g", "-nowarn", "-proc:none", "-encoding", "UTF-8")


class CompileError(LaunchError):
    """`details` holds what javac said."""


def compile_java(sources: Files) -> Files:
    javac = find_javac()
    key = _digest({**sources, "javac": repr((javac, _OPTIONS)).encode()})
    packed = cache.fetch("lesson-classes", key, lambda: msgpack.packb(_run(javac, sources)))
    classes: Files = msgpack.unpackb(packed)
    return classes


def _run(javac: Javac, sources: Files, options: Sequence[str] = ()) -> Files:
    with tempfile.TemporaryDirectory(prefix="tjvm-") as scratch:
        for name, content in sources.items():
            Path(scratch, name).write_bytes(content)
        out = Path(scratch, "out")
        options = options or ["--release", str(RELEASE)] * (javac.release > RELEASE)
        paths = [f"{scratch}/{name}" for name in sources]
        succeeded, said = javac.run([*_OPTIONS, *options, "-cp", str(out), "-d", str(out), *paths])
        if not succeeded:
            raise CompileError("the program does not compile", said.replace(f"{scratch}/", ""))
        return _classes_in(out)


def ship(sources: Files, folder: Path) -> None:
    """Fill a folder with the classes, and a stamp that tells whether they still match the sources."""
    classes = _run(find_javac(), sources, ["--release", "17"])
    if (folder / _STAMP).exists():
        shutil.rmtree(folder)
    for name, content in {**classes, _STAMP: _stamp(sources, classes)}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def shipped(sources: Files, folder: Path) -> Files | None:
    """What `ship` wrote, unless it or the sources have changed since."""
    if not (folder / _STAMP).is_file():
        return None
    classes = _classes_in(folder)
    return classes if (folder / _STAMP).read_bytes().split() == _stamp(sources, classes).split() else None


def _classes_in(folder: Path) -> Files:
    return {str(path.relative_to(folder)): path.read_bytes() for path in sorted(folder.rglob("*.class"))}


def _stamp(sources: Files, classes: Files) -> bytes:
    return f'sources = "{_digest(sources)}"\nclasses = "{_digest(classes)}"\n'.encode()


def _digest(files: Files) -> str:
    return hashlib.sha256(msgpack.packb(sorted(files.items()))).hexdigest()[:32]
