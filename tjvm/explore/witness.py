"""A witness: one schedule of a program, with all that it takes to run it again or just to show it.

docs/witness-format.md describes the file. Whatever changes here, every earlier version must still load.
"""

import contextlib
import functools
import hashlib
import itertools
import os
import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from tjvm import __version__, cache, library
from tjvm.explore import wire
from tjvm.explore.bundle import Bundle, bundle
from tjvm.explore.job import Job, Start, Station
from tjvm.explore.model import Execution
from tjvm.explore.options import Options
from tjvm.explore.plain import from_plain, to_plain
from tjvm.explore.sources import find_sources
from tjvm.launch.errors import LaunchError

VERSION = 1
LARGEST = 512 << 20  # bytes, packed or unpacked

_SIGNATURE = wire.pack("tjvm witness")


class WitnessError(LaunchError):
    """A witness cannot be read or written."""


@dataclass(frozen=True)
class Witness:
    program: Bundle
    options: Options
    start: Start
    execution: Execution
    sources: Mapping[str, str]
    library: str
    """The hash of the class library that it ran on."""
    made_by: str = __version__

    @classmethod
    def of(cls, station: Station, execution: Execution) -> Self:
        """`execution` must have been recorded on this station."""
        job = station.repeatable_job
        program = bundle(job.target, station.session.loaded_files())
        sources = find_sources(execution, job.target.source_path)
        return cls(program, job.options, job.start, execution, sources, library_hash())

    def job(self, allow: frozenset[str] = frozenset()) -> Job:
        """Unpacks the program. A file cannot grant itself side effects, so only `allow` gets through."""
        return Job(self.program.unpack(), replace(self.options, allow=allow), self.start)

    @property
    def name(self) -> str:
        """A word for the program that is fit for a file's name."""
        return re.sub(r"\W+", "-", self.program.target.main.rpartition(".")[2])[:80].strip("-") or "program"

    def to_bytes(self) -> bytes:
        content = {
            "made_by": self.made_by,
            "library": self.library,
            "job": to_plain(Job(self.program.target, self.options, self.start)),
            "files": self.program.files,
            "sources": self.sources,
            "execution": to_plain(self.execution),
        }
        return _SIGNATURE + wire.pack([VERSION, zlib.compress(wire.pack(content), 3)])

    @classmethod
    def from_bytes(cls, data: bytes, name: str = "the file") -> Self:
        if not data.startswith(_SIGNATURE):
            raise WitnessError(f"{name} is not a tjvm witness{'' if data else ': it is empty'}")
        try:
            version, *rest = wire.unpack(data[len(_SIGNATURE) :])
            if version > VERSION:
                raise WitnessError(
                    f"{name} is a witness of version {version}, and tjvm {__version__} reads up to version "
                    f"{VERSION}; upgrade tjvm"
                )
            if version != VERSION:
                raise ValueError(f"there is no version {version}")
            return cls._from_plain(wire.unpack(_inflate(*rest)))
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError, zlib.error) as error:
            raise WitnessError(f"the witness {name} is damaged: {error or 'it is not msgpack'}") from None

    @classmethod
    def _from_plain(cls, content: dict[str, Any]) -> Self:
        job = from_plain(Job, content["job"])
        files = {from_plain(str, path): from_plain(bytes, data) for path, data in content["files"].items()}
        sources = {from_plain(str, path): from_plain(str, text) for path, text in content["sources"].items()}
        execution = from_plain(Execution, content["execution"])
        program = Bundle(job.target, files)
        return cls(
            program, job.options, job.start, execution, sources, content["library"], content["made_by"]
        )

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        try:
            with open(path, "rb") as file:
                head = file.read(len(_SIGNATURE))
                return cls.from_bytes(head + file.read(LARGEST if head == _SIGNATURE else 0), os.fspath(path))
        except OSError as error:
            raise WitnessError(f"cannot read the witness {os.fspath(path)}: {error.strerror}") from None

    def save(self, path: str | os.PathLike[str] | None = None, *, folder: str = "") -> Path:
        """With no path, take a name in `folder` that is free, or that holds this very witness."""
        data = self.to_bytes()
        try:
            if path is None:
                return _save_beside_others(Path(folder), self.name, data)
            check_destination(path)
            Path(path).write_bytes(data)
        except OSError as error:
            raise WitnessError(
                f"cannot write the witness {error.filename or path}: {error.strerror}"
            ) from None
        return Path(path)


def is_witness(path: str | os.PathLike[str]) -> bool:
    with contextlib.suppress(OSError):
        if os.path.isfile(path):
            with open(path, "rb") as file:
                return file.read(len(_SIGNATURE)) == _SIGNATURE
    return False


def check_destination(path: str | os.PathLike[str]) -> None:
    """A witness replaces only a witness: a slip of the hand must not cost a source file."""
    if os.path.isfile(path) and os.path.getsize(path) and not is_witness(path):
        raise WitnessError(f"{os.fspath(path)} exists and is not a witness, so it will not be overwritten")


def _save_beside_others(folder: Path, stem: str, data: bytes) -> Path:
    for suffix in itertools.chain([""], map("-{}".format, itertools.count(2))):
        path = folder / f"{stem}{suffix}.witness"
        with contextlib.suppress(FileExistsError), path.open("xb") as file:
            file.write(data)
            break
        if is_witness(path) and path.stat().st_size == len(data) and path.read_bytes() == data:
            break
    return path


def _inflate(packed: bytes) -> bytes:
    inflater = zlib.decompressobj()
    content = inflater.decompress(packed, LARGEST)
    if not inflater.eof:
        raise ValueError(f"it is cut short, or holds more than {LARGEST >> 20} MB")
    return content


@functools.cache
def library_hash() -> str:
    def digest() -> bytes:
        with library.MODULES.open("rb") as file:
            return hashlib.file_digest(file, "sha256").digest()

    status = library.MODULES.stat()
    return cache.fetch("library-hash", f"{status.st_ino}-{status.st_size}-{status.st_ctime_ns}", digest).hex()
