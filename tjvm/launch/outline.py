"""What the launcher needs to know of a class file."""

from pathlib import Path
from typing import NamedTuple

from tjvm.launch.errors import LaunchError
lazy from tjvm.classfile.errors import ClassFileError
lazy from tjvm.classfile.parser import parse
lazy from tjvm.classfile.pool import CLASS

_MAIN_DESCRIPTORS = ("([Ljava/lang/String;)V", "()V")


class Outline(NamedTuple):
    """Class names here are binary names, with dots."""

    name: str
    superclass: str
    source_file: str | None
    declares_main: bool
    uses: list[str]


def outline_class(path: Path | str) -> Outline:
    try:
        parsed = parse(Path(path).read_bytes())
        used = [parsed.pool.class_name(index) for index, tag in enumerate(parsed.pool.tags) if tag == CLASS]
        return Outline(
            name=parsed.name.replace("/", "."),
            superclass=(parsed.super_name or "").replace("/", "."),
            source_file=parsed.source_file,
            declares_main=any(m.name == "main" and m.descriptor in _MAIN_DESCRIPTORS for m in parsed.methods),
            uses=[name.replace("/", ".") for name in used],
        )
    except OSError as error:
        raise LaunchError(f"cannot read {path}: {error.strerror}") from None
    except ClassFileError as error:
        raise LaunchError(f"{path} is not a valid class file: {error}") from None
