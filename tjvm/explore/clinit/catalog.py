"""The classes under examination, and those that they depend on."""

import functools
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from tjvm.classfile.errors import ClassFileError
from tjvm.classfile.model import ClassFile, MethodInfo
from tjvm.classfile.parser import LARGEST_FILE, parse
from tjvm.launch.errors import LaunchError

Signature = tuple[str, str]  # a name and a descriptor


class Catalog:
    def __init__(self, subjects: Sequence[str]) -> None:
        self.classes: dict[str, ClassFile] = {}
        self.unreadable: dict[str, str] = {}  # by path, why
        for subject in subjects:
            found = len(self.classes) + len(self.unreadable)
            for path, data in _class_files(Path(subject)):
                self._add(path, data)
            if found == len(self.classes) + len(self.unreadable) == 0:
                raise LaunchError(f"{subject} holds no class files")
        self.methods = functools.cache(self._methods)
        self.supertypes = functools.cache(self._supertypes)

    def _add(self, path: str, data: bytes) -> None:
        try:
            file = parse(data)
        except ClassFileError as error:
            self.unreadable[path] = str(error)
            return
        if f"{file.name}.class" == path:
            self.classes.setdefault(file.name, file)
        else:
            self.unreadable[path] = f"it holds {file.name}; name the folder at the top of its package"

    def _methods(self, name: str) -> dict[Signature, MethodInfo]:
        return {(method.name, method.descriptor): method for method in self.classes[name].methods}

    def _supertypes(self, name: str) -> list[str]:
        """The class itself first, and the nearest before the rest. They may be outside the catalog."""
        found = [name]
        for each in found:
            if file := self.classes.get(each):
                found += [
                    above for above in (file.super_name, *file.interfaces) if above and above not in found
                ]
        return found

    def method_holder(self, name: str, signature: Signature) -> str | None:
        own = (each for each in self.supertypes(name) if each in self.classes)
        return next((each for each in own if signature in self.methods(each)), None)

    def field_holder(self, name: str, field_name: str) -> str | None:
        own = (each for each in self.supertypes(name) if each in self.classes)
        return next(
            (each for each in own if any(f.name == field_name for f in self.classes[each].fields)), None
        )

    def has_initializer(self, name: str) -> bool:
        return ("<clinit>", "()V") in self.methods(name)


def _is_class(path: str) -> bool:
    return path.endswith(".class") and not path.startswith("META-INF/") and not path.endswith("-info.class")


def _class_files(subject: Path) -> Iterator[tuple[str, bytes]]:
    try:
        if subject.is_dir():
            for file in sorted(subject.rglob("*.class")):
                if _is_class(path := file.relative_to(subject).as_posix()):
                    with file.open("rb") as stream:
                        yield path, stream.read(LARGEST_FILE + 1)
            return
        with zipfile.ZipFile(subject) as jar:
            for path in filter(_is_class, sorted(jar.namelist())):
                with jar.open(path) as member:
                    yield path, member.read(LARGEST_FILE + 1)
    except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise LaunchError(f"cannot read {subject} as a jar or a folder of classes: {reason}") from None
