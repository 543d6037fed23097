"""What the student has done, in one JSON file. Every earlier version of it must always load."""

import fcntl
import json
import os
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

from tjvm.teach.course.lesson import Lesson, LessonError, read_text

VERSION = 1


class Standing(NamedTuple):
    broken: bool = False
    fixed: bool = False
    copy: str = ""  # the file that the student edits, once there is one


class Progress:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or platformdirs.user_data_path("tjvm") / "progress.json"
        self._content = self._read()

    def __getitem__(self, lesson: Lesson) -> Standing:
        entry = self._content["lessons"].get(lesson.key, {})
        return Standing(bool(entry.get("broken")), bool(entry.get("fixed")), str(entry.get("copy", "")))

    def record(self, lesson: Lesson, **facts: bool | str) -> None:
        """Reads the file afresh under a lock, since the course may be open in two terminals."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.with_suffix(".lock").open("w") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                self._content = self._read()
                self._content["lessons"].setdefault(lesson.key, {}).update(facts)
                self._write()
        except OSError as error:
            raise LessonError(f"cannot keep your progress in {self.path}: {error.strerror}") from None

    def _write(self) -> None:
        partial = self.path.with_suffix(".partial")
        with partial.open("w") as file:
            json.dump(self._content, file, indent=2)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(self.path)

    def _read(self) -> dict[str, Any]:
        if not os.path.exists(self.path):
            return {"version": VERSION, "lessons": {}}
        try:
            content: dict[str, Any] = json.loads(read_text(self.path))
            if content["version"] > VERSION:
                raise LessonError(f"a newer tjvm wrote your progress in {self.path}; upgrade tjvm")
            content["lessons"] = {key: dict(entry) for key, entry in content["lessons"].items()}
        except ValueError, TypeError, KeyError, AttributeError:
            raise LessonError(
                f"your progress in {self.path} is damaged; mend it, or move it away to start afresh"
            ) from None
        return content
