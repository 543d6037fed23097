"""A program with its files, so that it runs where its class path is not."""

import os
import re
import zipfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from tjvm import cache
from tjvm.classfile.errors import ClassFileError
from tjvm.launch.errors import LaunchError
from tjvm.launch.target import Target
lazy from tjvm.classfile.parser import parse
lazy from tjvm.classfile.pool import CLASS, STRING

_LOOSE = "classes"
_MODULE_PATH = "jdk.module.path"
_NAME = re.compile(rb"[\w$\x80-\xff]+(?:[./][\w$\x80-\xff]+)*")


@dataclass(frozen=True)
class Bundle:
    target: Target
    """Its class path and module path are relative to the top of `files`."""
    files: Mapping[str, bytes]

    def __post_init__(self) -> None:
        """A bundle may come from a stranger, so it can name nothing outside itself."""
        paths = [*self.files, *self.target.class_path, *_module_path(self.target)]
        for path in paths:
            if "\0" in path or {"", ".", ".."} & set(path.split("/")):
                raise ValueError(f"the path {path!r} leads outside it")

    def unpack(self) -> Target:
        try:
            top = cache.unpack("bundles", self.files)
        except (OSError, UnicodeError) as error:
            raise LaunchError(f"cannot unpack the program's classes: {error}") from None
        class_path = tuple(str(top / entry) for entry in self.target.class_path)
        modules = [str(top / entry) for entry in _module_path(self.target)]
        return _with_paths(self.target, class_path, modules)


def bundle(target: Target, loaded: Mapping[str, bytes], *, whole_jars: bool = False) -> Bundle:
    """Holds what was loaded, and the loose classes that another schedule could load.

    Folders are never copied whole: the class path is often ".", with anything at all in it."""
    loose = _with_named_classes(loaded, [entry for entry in target.class_path if os.path.isdir(entry)])
    files = {f"{_LOOSE}/{path}": content for path, content in loose.items()}
    jars = {
        f"jars/{number}.jar": Path(entry).read_bytes()
        for number, entry in enumerate(target.class_path)
        if whole_jars and os.path.isfile(entry)
    }
    modules = []
    for number, entry in enumerate(map(Path, _module_path(target))):
        modules.append(f"modules/{number}/{entry.resolve().name}")
        files |= {os.path.normpath(f"{modules[-1]}/{path}"): data for path, data in _module_files(entry)}
    if target.is_jar:
        target = replace(target, main=_main_class(target.main), is_jar=False)
    return Bundle(_with_paths(target, (_LOOSE, *jars), modules), files | jars)


def _with_named_classes(loaded: Mapping[str, bytes], folders: list[str]) -> dict[str, bytes]:
    found = dict(loaded)
    unread = [content for path, content in found.items() if path.endswith(".class")]
    seen: set[str] = set()
    while unread and folders:
        for path in _classes_named(unread.pop()) - seen - found.keys():
            seen.add(path)
            if file := next(filter(os.path.isfile, (f"{folder}/{path}" for folder in folders)), None):
                found[path] = Path(file).read_bytes()
                unread.append(found[path])
    return dict(sorted(found.items()))


def _classes_named(content: bytes) -> set[str]:
    """The files of the classes that a class file refers to, or names in a string."""
    try:
        pool = parse(content).pool
        names = [pool.class_name(index) for index, tag in enumerate(pool.tags) if tag == CLASS]
        names += [pool.string(index) for index, tag in enumerate(pool.tags) if tag == STRING]
    except ClassFileError:
        return set()
    plausible = (name for name in names if _NAME.fullmatch(name.encode(errors="replace")))
    return {name.replace(".", "/") + ".class" for name in plausible}


def _module_path(target: Target) -> list[str]:
    return [entry for entry in target.properties.get(_MODULE_PATH, "").split(os.pathsep) if entry]


def _module_files(entry: Path) -> Iterator[tuple[str, bytes]]:
    """An entry is a jar, an unpacked module, or a folder of those."""
    modules = [entry] if entry.is_file() or (entry / "module-info.class").exists() else entry.glob("*")
    for module in modules:
        if module.suffix == ".jar" or (module / "module-info.class").exists():
            for file in filter(Path.is_file, [module, *module.rglob("*")]):
                yield str(file.relative_to(entry)), file.read_bytes()


def _with_paths(target: Target, class_path: tuple[str, ...], modules: list[str]) -> Target:
    properties = target.properties | ({_MODULE_PATH: os.pathsep.join(modules)} if modules else {})
    return replace(target, class_path=class_path, properties=properties, source_path=(), vm_options=())


def _main_class(jar: str) -> str:
    with zipfile.ZipFile(jar) as archive:
        name = next(name for name in archive.namelist() if name.upper() == "META-INF/MANIFEST.MF")
        manifest = re.sub(r"(\r\n?|\n) ", "", archive.read(name).decode(errors="replace"))
    return re.findall(r"(?im)^Main-Class: *(\S+)", manifest)[0].replace("/", ".")  # type: ignore[no-any-return]
