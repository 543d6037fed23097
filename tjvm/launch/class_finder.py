"""Finding class files by name without a VM: first in the library, then on a class path."""

import os
import zipfile
import zlib
from collections.abc import Iterable

from tjvm import library
from tjvm.classfile.checks import check_format
from tjvm.classfile.errors import ClassFileError
from tjvm.classfile.jimage import JImage
from tjvm.classfile.model import ClassFile
from tjvm.classfile.parser import LARGEST_FILE, parse
from tjvm.launch.errors import LaunchError

_JAR_FAULTS = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)


def read_class(path: str) -> ClassFile:
    try:
        with open(path, "rb") as file:
            return _checked(file.read(LARGEST_FILE + 1), path)
    except OSError as error:
        raise LaunchError(f"cannot read {path}: {error.strerror}") from None


def _checked(data: bytes, place: str) -> ClassFile:
    try:
        file = parse(data, os.path.basename(place))
        check_format(file)
    except ClassFileError as error:
        raise LaunchError(f"{place} is not a valid class file: {error}") from None
    return file


class ClassFinder:
    def __init__(self, class_path: Iterable[str]) -> None:
        self.class_path = tuple(class_path)
        self._library = JImage(library.MODULES)

    def find(self, name: str) -> tuple[ClassFile, bool] | None:
        """The class of an internal name, and whether the library holds it."""
        member = f"{name}.class"
        if data := self._library.find(f"/{self._library.module_of(name.rpartition('/')[0])}/{member}"):
            return parse(data), True
        for entry in self.class_path:
            if os.path.isfile(path := os.path.join(entry, member)):
                return read_class(path), False
            if os.path.isfile(entry) and (data := _read_member(entry, member)) is not None:
                return _checked(data, f"{entry}!/{member}"), False
        return None

    def superclasses(self, file: ClassFile) -> list[tuple[ClassFile, bool]]:
        """From Object downwards. Raises LaunchError if one is missing."""
        found: dict[str, tuple[ClassFile, bool]] = {}
        while name := file.super_name:
            if name in found:
                raise LaunchError(f"{name.replace('/', '.')} is its own superclass")
            if (above := self.find(name)) is None:
                raise LaunchError(f"the superclass {name.replace('/', '.')} is not on the class path")
            found[name], file = above, above[0]
        return list(reversed(found.values()))


def _read_member(path: str, member: str) -> bytes | None:
    try:
        with zipfile.ZipFile(path) as jar, jar.open(member) as entry:
            return entry.read(LARGEST_FILE + 1)
    except KeyError:
        return None
    except _JAR_FAULTS as error:
        raise LaunchError(f"cannot read the jar {path}: {error}") from None
