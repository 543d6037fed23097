"""What a program has read from its class path, which is all that a witness needs of it."""

import contextlib
import os
import zipfile
from collections.abc import Awaitable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from tjvm.engine.frames import StackFrame

if TYPE_CHECKING:
    from tjvm.classes.java_class import JavaClass
    from tjvm.classes.members import JavaMethod
    from tjvm.threads.runtime import Runtime, TrapHandler
    from tjvm.threads.thread import JavaThread

_OPENING, _SEEKING = ("java/io/FileInputStream", "open0"), ("java/io/RandomAccessFile", "seek0")
_OF_THE_JAR = (".class", "META-INF/MANIFEST.MF", ".SF", ".RSA", ".DSA", ".EC")


class ClassPathReads:
    """The class loader opens a loose resource by its full path, and seeks to the header of one in a jar."""

    def __init__(self, vm: Runtime) -> None:
        self._vm = vm
        self._classes: dict[str, bytes] = {}
        self._positions: dict[str, set[int]] = {}  # by file
        self._bind, vm.bind_native = vm.bind_native, self._bind_with_note
        vm.classes.loaders.on_define.append(self._defined)

    def _defined(self, klass: JavaClass) -> None:
        if klass.application and not klass.loader.unloadable and klass.source.startswith("file:"):
            self._classes[f"{klass.name}.class"] = klass.stored_file

    def _bind_with_note(self, method: JavaMethod) -> TrapHandler:
        native, name = self._bind(method), (method.holder.name, method.name)

        def noting(thread: JavaThread) -> Awaitable[None] | None:
            frame = StackFrame(self._vm.classes, thread.fp)
            if path := frame.local("L", 1) if name == _OPENING else frame.local("L", 0)["path"]:
                self._positions.setdefault(path.text, set()).add(
                    frame.local("J", 1) if name == _SEEKING else 0
                )
            return native(thread)

        return noting if name in (_OPENING, _SEEKING) else native

    def files(self) -> dict[str, bytes]:
        files = self._classes.copy()
        for entry in map(os.path.realpath, self._vm.target.class_path):
            with contextlib.suppress(OSError, zipfile.BadZipFile):  # it has changed since
                for name, content in self._in_folder(entry) if os.path.isdir(entry) else self._in_jar(entry):
                    if name.startswith("META-INF/services/"):
                        files[name] = files.get(name, b"") + content + b"\n"
                    files.setdefault(name, content)
        return files

    def _in_folder(self, folder: str) -> Iterator[tuple[str, bytes]]:
        for path in map(Path, self._positions):
            if (
                path.is_relative_to(folder)
                and ".." not in path.parts
                and path.suffix != ".class"
                and path.is_file()
            ):
                yield str(path.relative_to(folder)), path.read_bytes()

    def _in_jar(self, path: str) -> Iterator[tuple[str, bytes]]:
        if positions := self._positions.get(path):
            with zipfile.ZipFile(path) as jar:
                for entry in jar.infolist():
                    is_resource = not (entry.is_dir() or entry.filename.endswith(_OF_THE_JAR))
                    if entry.header_offset in positions and is_resource:
                        yield entry.filename, jar.read(entry)
