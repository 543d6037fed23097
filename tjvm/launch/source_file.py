"""The little that must be known of a .java file before it is compiled: its package and its types."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from tjvm.launch.errors import LaunchError

_NOT_CODE = re.compile(
    r'//[^\r\n]*|/\*.*?(?:\*/|\Z)|"""(?:\\.|[^\\])*?(?:"""|\Z)|"(?:\\.|[^"\\\r\n])*+"?|\'(?:\\.|[^\'\\\r\n])*+\'?',
    re.DOTALL,
)
_PACKAGE = re.compile(r"\bpackage\s+([\w$.\s]+);")
_LANDMARK = re.compile(r"[{};]|\bpublic\b|(?<![.\w$])(?:class|interface|enum|record)\s+([\w$]+)")


@dataclass(frozen=True)
class SourceFile:
    path: Path
    package: str
    types: tuple[str, ...]
    """The top-level types, in order."""
    stand_in: tuple[str, bytes] | None
    """A name and content that javac accepts, if it would refuse the file as it is saved."""

    @classmethod
    def read(cls, path: Path, saved: bytes) -> SourceFile:
        content = saved.removeprefix("\ufeff".encode())
        if content.startswith(b"#!"):
            content = b"//" + content[2:]
        if b"\0" in content[:4]:
            raise LaunchError(f"{path} is binary or UTF-16; save it as UTF-8")
        code = _NOT_CODE.sub(" ", content.decode(errors="replace"))
        package = _PACKAGE.search(code)
        types, public = _top_level_types(code)
        # `java` runs a file under any name, but javac wants the name of its public class.
        name = (public or re.sub(r"[^\w$]", "_", path.stem)) + ".java"
        stand_in = (name, content) if (name, content) != (path.name, saved) else None
        return cls(path, "".join(package[1].split()) if package else "", types, stand_in)

    @property
    def root(self) -> Path:
        """The folder at the top of the packages, under which the program's other sources are."""
        folder = Path(os.path.abspath(self.path)).parent
        parts = tuple(self.package.split(".")) if self.package else ()
        return folder.parents[len(parts) - 1] if parts and folder.parts[-len(parts) :] == parts else folder

    @property
    def launch_candidates(self) -> list[str]:
        """Where `main` is looked for: the first type, the one named after the file, then the others."""
        named = Path(self.stand_in[0]).stem if self.stand_in else self.path.stem
        prefix = f"{self.package}." if self.package else ""
        return [prefix + name for name in (*self.types[:1], named, *self.types[1:])]


def _top_level_types(code: str) -> tuple[tuple[str, ...], str | None]:
    """Their names, and the name of the first public one."""
    types: list[str] = []
    public, depth, marked = None, 0, False
    for landmark in _LANDMARK.finditer(code):
        depth += (landmark[0] == "{") - (landmark[0] == "}")
        if landmark[1] and depth == 0:
            types.append(landmark[1])
            public = public or (landmark[1] if marked else None)
        marked = landmark[0] == "public"
    return tuple(types), public
