"""Class paths: splitting them, looking into them, and guessing where their sources are."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
lazy import zipfile

# Where build tools put classes, and where the same project keeps their sources.
_SOURCES_FOR = {
    "target/classes": "src/main/java",
    "target/test-classes": "src/test/java",
    "build/classes/java/main": "src/main/java",
    "build/classes/java/test": "src/test/java",
}
_USUAL_SOURCES = (".", "src", "src/main/java", "src/test/java")


def split_class_path(text: str) -> tuple[str, ...]:
    """The entries of a class path. An empty one means the current folder; `lib/*` means its jars."""
    return tuple(entry for part in text.split(os.pathsep) for entry in _expand(part or "."))


def _expand(part: str) -> list[str]:
    if os.path.basename(part) != "*" or os.path.exists(part):
        return [part]
    folder = part.removesuffix("*")
    try:
        names = sorted(os.listdir(folder or "."))
    except OSError:
        names = []
    return [folder + name for name in names if name.endswith((".jar", ".JAR"))] or [part]


def holds_class(class_path: Iterable[str], name: str) -> bool:
    """Whether an entry has a class of this binary name. A manifest's Class-Path is not followed."""
    file = name.replace(".", "/") + ".class"
    return any(os.path.isfile(os.path.join(entry, file)) or _in_jar(entry, file) for entry in class_path)


def _in_jar(path: str, file: str) -> bool:
    if not os.path.isfile(path):
        return False
    try:
        with zipfile.ZipFile(path) as jar:
            return file in jar.namelist()
    except OSError, ValueError, NotImplementedError, zipfile.BadZipFile:
        return False  # the class loader skips such an entry too


def source_folders(class_path: Iterable[str]) -> tuple[str, ...]:
    """The folders that exist and may hold the sources of these classes, likeliest first."""
    guesses = dict.fromkeys(map(os.path.abspath, _source_guesses(class_path)))
    return tuple(filter(os.path.isdir, guesses))


def _source_guesses(class_path: Iterable[str]) -> Iterator[Path | str]:
    for entry in filter(os.path.isdir, class_path):
        folder = os.path.abspath(entry)
        yield folder
        for classes, sources in _SOURCES_FOR.items():
            if folder.endswith("/" + classes):
                yield folder.removesuffix(classes) + sources
        yield Path(folder).parent / "src"
    yield from _USUAL_SOURCES
