"""Run a .java file: compile it with the sources that it uses, unless nothing has changed since."""

import hashlib
import os
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple
lazy import tempfile

import msgpack

from tjvm import cache
from tjvm.launch.errors import LaunchError
from tjvm.launch.javac import RELEASE, Javac, find_javac
from tjvm.launch.outline import Outline, outline_class
from tjvm.launch.source_file import SourceFile
from tjvm.launch.target import Target

MAX_SOURCE_BYTES = 64 << 20

_SHARED_WITH_JAVAC = ("--add-exports=", "--add-modules=", "--limit-modules=", "--module-path=")


class _Compiled(NamedTuple):
    main: str
    files: dict[str, bytes]
    root: str
    inputs: dict[str, str]
    """The fingerprint of every path on which the classes depend."""


def compile_program(target: Target, word: str, release: str | None) -> Target:
    """`target` with the compiled classes first on its class path, and the class to launch as its main."""
    path, javac = Path(word), find_javac()
    job = _Job(path, _read(path), javac, _javac_options(target, javac, release), target.class_path)
    key = job.key()
    # Which other files count is known only after compiling. So an entry lists them, and one that
    # is out of date leads to the next, whose key covers what those files hold now.
    while True:
        compiled = _Compiled(*msgpack.unpackb(cache.fetch("javac", key, partial(_compile, job))))
        current = {name: _fingerprint(name) for name in compiled.inputs}
        if job.compiled_now or current == compiled.inputs:
            break
        key = _digest(repr((key, current)).encode())
    classes = str(cache.unpack("classes", compiled.files))
    return replace(
        target,
        main=compiled.main,
        class_path=(classes, *target.class_path),
        source_path=(classes, compiled.root) if _has_source(compiled) else (compiled.root,),
    )


@dataclass
class _Job:
    path: Path
    content: bytes
    javac: Javac
    options: list[str]
    class_path: tuple[str, ...]
    compiled_now: bool = False

    def key(self) -> str:
        jars = [(entry, _stamp(entry)) for entry in map(os.path.abspath, self.class_path)]
        facts = (cache.source_key("launch"), os.path.abspath(self.path), self.javac, self.options, jars)
        return _digest(repr(facts).encode() + self.content)


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_SOURCE_BYTES + 1)
    except OSError as error:
        raise LaunchError(f"cannot read {path}: {error.strerror}") from None
    if len(content) > MAX_SOURCE_BYTES:
        raise LaunchError(f"{path} is over {MAX_SOURCE_BYTES >> 20} MB")
    return content


def _javac_options(target: Target, javac: Javac, release: str | None) -> list[str]:
    options = ["-g", "-nowarn", "-proc:none", "-implicit:class", "-Xprefer:source", "-encoding", "UTF-8"]
    if target.enable_preview:
        if javac.release != RELEASE:
            raise LaunchError(f"--enable-preview needs the javac of JDK {RELEASE}, not {javac.version}")
        options += ["--enable-preview", "--source", release or str(RELEASE)]
    elif release or javac.release > RELEASE:
        options += ["--release", release or str(RELEASE)]
    return options + [option for option in target.vm_options if option.startswith(_SHARED_WITH_JAVAC)]


def _compile(job: _Job) -> bytes:
    source, started = SourceFile.read(job.path, job.content), time.time_ns()
    with tempfile.TemporaryDirectory(prefix="tjvm-") as scratch:
        out = Path(scratch)
        _call_javac(job, source, out)
        paths = [path for path in sorted(out.rglob("*")) if path.is_file()]
        files = {str(path.relative_to(out)): path.read_bytes() for path in paths}
        classes = [outline_class(path) for path in paths if path.suffix == ".class"]
    inputs = {name: _fingerprint(name) for name in map(str, _inputs(job, source, classes))}
    for name in filter(os.path.isfile, inputs):
        if started <= os.stat(name).st_mtime_ns <= time.time_ns():
            inputs[name] = "saved while javac ran"
    job.compiled_now = True
    packed: bytes = msgpack.packb(_Compiled(_main_class(source, classes), files, str(source.root), inputs))
    return packed


def _call_javac(job: _Job, source: SourceFile, out: Path) -> None:
    given = os.path.join(".", job.path) if str(job.path).startswith(("-", "@")) else str(job.path)
    if source.stand_in:  # it stays beside the classes, where reports find it under the name they carry
        name, content = source.stand_in
        copy = out.joinpath(*source.package.split("."), name)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(content)
        given = str(copy)
    paths = ["-d", str(out), "-sourcepath", str(source.root), "-cp", os.pathsep.join(job.class_path)]
    succeeded, said = job.javac.run([*job.options, *paths, given])
    if not succeeded or "unmappable character" in said:
        older = f" with javac {job.javac.version}" if 0 < job.javac.release < RELEASE else ""
        raise LaunchError(f"{job.path} does not compile{older}", said.replace(given, str(job.path)))


def _main_class(source: SourceFile, classes: list[Outline]) -> str:
    by_name = {each.name: each for each in classes}
    candidates = [by_name[name] for name in source.launch_candidates if name in by_name]
    if not candidates:
        raise LaunchError(f"{source.path} declares no class")
    # If none declares `main`, one may inherit it; the class library decides, or says that there is none.
    return max(candidates, key=lambda each: (each.declares_main, each.superclass != "java.lang.Object")).name


def _inputs(job: _Job, source: SourceFile, classes: list[Outline]) -> Iterator[Path]:
    """The sources compiled, their folders (a new file can hide an import), and the loose classes used."""
    yield job.path.absolute()
    for each in classes:
        package = source.root.joinpath(*each.name.split(".")[:-1])
        yield package
        if each.source_file:
            yield package / each.source_file
    used = {name for each in classes for name in each.uses} - {each.name for each in classes}
    for folder in filter(os.path.isdir, job.class_path):
        files = (Path(folder, name.replace(".", "/") + ".class").absolute() for name in sorted(used))
        yield from filter(Path.is_file, files)
    for option in job.options:
        if option.startswith("--module-path="):
            for entry in option.partition("=")[2].split(os.pathsep):
                yield Path(entry).absolute()
                yield from _modules_under(Path(entry).absolute())


def _modules_under(folder: Path) -> Iterable[Path]:
    return (path for path in sorted(folder.rglob("*")) if path.suffix in (".jar", ".class"))


def _fingerprint(path: str) -> str:
    try:
        if os.path.isdir(path):
            sources = sorted(name for name in os.listdir(path) if name.endswith(".java"))
            return _digest(repr(sources).encode())
        return _digest(Path(path).read_bytes())
    except OSError:
        return "missing"


def _stamp(entry: str) -> tuple[int, int, int] | None:
    """Jars are too large to read at every start. Their change time cannot be set back."""
    if not os.path.isfile(entry):
        return None
    status = os.stat(entry)
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _has_source(compiled: _Compiled) -> bool:
    return any(name.endswith(".java") for name in compiled.files)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]
