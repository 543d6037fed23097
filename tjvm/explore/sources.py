"""The source files that an execution passed through."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from tjvm.explore.model import Execution, Frame

LARGEST_SOURCE = 4 << 20


def source_name(frame: Frame) -> str:
    """The path of a frame's source within a source folder."""
    return "/".join([*frame.class_name.split(".")[:-1], os.path.basename(frame.file)])


def find_sources(execution: Execution, folders: Iterable[str]) -> dict[str, str]:
    found = {}
    names = {source_name(frame) for frame in set(_frames(execution)) if frame.application and frame.file}
    for name in sorted(names):
        # Teaching code often declares a package but is saved with no folders for it.
        places = [Path(folder, path) for path in (name, os.path.basename(name)) for folder in folders]
        for place in filter(os.path.isfile, places):
            if os.access(place, os.R_OK) and place.stat().st_size <= LARGEST_SOURCE:
                found[name] = place.read_text("utf-8-sig", errors="replace")
                break
    return found


def _frames(execution: Execution) -> Iterator[Frame]:
    sides = [side for race in execution.races for side in (race.earlier, race.later)]
    yield from (event.frame for event in (*execution.events, *sides) if event.frame)
    yield from (frame for thread in execution.threads for frame in thread.stack)
    if execution.failure:
        yield from (frame for thrown in execution.failure.chain for frame in thrown.stack)


class Sources:
    def __init__(self, texts: Mapping[str, str]) -> None:
        self.lines = {name: re.split(r"\r\n?|\n", text.rstrip()) for name, text in texts.items()}

    def line(self, frame: Frame | None) -> str:
        """The frame's line of code without its indentation, or "" if that is unknown."""
        lines = self.lines.get(source_name(frame), []) if frame else []
        return lines[frame.line - 1].strip().expandtabs(1) if frame and 0 < frame.line <= len(lines) else ""
