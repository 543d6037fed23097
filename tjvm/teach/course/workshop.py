"""The student's copy of a lesson, and their editor. Nothing here ever writes to a file that exists."""

import contextlib
import os
import shlex
import shutil
import subprocess
from pathlib import Path

from tjvm.teach.course.lesson import Lesson, LessonError
from tjvm.teach.course.progress import Progress

DEFAULT_FOLDER = "tjvm-lessons"
_PLAIN_EDITORS = ("nano", "editor", "vi")  # the one that is easiest to leave comes first


def working_copy(lesson: Lesson, progress: Progress, folder: Path | None = None) -> Path:
    """The file to edit: in `folder`, or else where it was last time. The harness lies beside it."""
    known = progress[lesson].copy
    if folder is None and os.path.isfile(known):
        return Path(known)
    place = (folder or Path(DEFAULT_FOLDER)).resolve() / lesson.key
    try:
        place.mkdir(parents=True, exist_ok=True)
        for name, content in lesson.sources.items():
            with contextlib.suppress(FileExistsError), (place / name).open("xb") as file:
                file.write(content)
    except OSError as error:
        raise LessonError(f"cannot make your copy in {place}: {error.strerror}; try --work FOLDER") from None
    progress.record(lesson, copy=str(place / lesson.edit))
    return place / lesson.edit


def open_in_editor(path: Path) -> None:
    chosen = os.environ.get("VISUAL") or os.environ.get("EDITOR")
    editor = chosen or next(filter(shutil.which, _PLAIN_EDITORS), None)
    if not editor:
        raise LessonError(f"set EDITOR to your editor, or open {path} yourself")
    try:
        subprocess.run([*shlex.split(editor), path], check=False)
    except (OSError, ValueError) as error:
        raise LessonError(f"cannot start your editor {editor!r}: {error}") from None
