"""The source files that an execution passed through."""

import functools
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from tjvm.explore.model import Execution, Frame

if TYPE_CHECKING:
    from tjvm.classes.java_class import JavaClass

LARGEST_SOURCE = 4 << 20


def source_name(frame: Frame) -> str:
    """The path of a frame's source within a source folder."""
    return "/".join([*frame.class_name.split(".")[:-1], os.path.basename(frame.file)])


def source_of(klass: JavaClass) -> str:
    """As `source_name`, or "" if the class does not say."""
    file = klass.file.source_file
    return source_name(Frame(klass.java_name, "", file, -1, True)) if file else ""


def find_sources(execution: Execution, folders: Iterable[str]) -> dict[str, str]:
    names = {source_name(frame) for frame in set(_frames(execution)) if frame.application and frame.file}
    return {name: text for name in sorted(names) if (text := read_source(name, folders)) is not None}


def read_source(name: str, folders: Iterable[str]) -> str | None:
    # Teaching code often declares a package but is saved with no folders for it.
    places = [Path(folder, path) for path in (name, os.path.basename(name)) for folder in folders]
    for place in filter(os.path.isfile, places):
        if os.access(place, os.R_OK) and place.stat().st_size <= LARGEST_SOURCE:
            return place.read_text("utf-8-sig", errors="replace")
    return None


@functools.lru_cache(maxsize=32)
def lines_of(text: str) -> list[str]:
    return re.split(r"\r\n?|\n", text.rstrip())


def _frames(execution: Execution) -> Iterator[Frame]:
    sides = [side for race in execution.races for side in (race.earlier, race.later)]
    yield from (event.frame for event in (*execution.events, *sides) if event.frame)
    yield from (frame for thread in execution.threads for frame in thread.stack)
    if execution.failure:
        yield from (frame for thrown in execution.failure.chain for frame in thrown.stack)


class Sources:
    def __init__(self, texts: Mapping[str, str]) -> None:
        self.lines = {name: lines_of(text) for name, text in texts.items()}

    def line(self, frame: Frame | None) -> str:
        """The frame's line of code without its indentation, or "" if that is unknown."""
        lines = self.lines.get(source_name(frame), []) if frame else []
        return lines[frame.line - 1].strip().expandtabs(1) if frame and 0 < frame.line <= len(lines) else ""
