"""A lesson, as its folder describes it. docs/teaching.md gives the format."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from tjvm import cache
from tjvm.explore.job import Job
from tjvm.explore.model import Verdict
from tjvm.explore.options import Options
from tjvm.launch.errors import LaunchError
from tjvm.launch.target import Target
from tjvm.teach.course import compiling

FORMAT = 1
BUILT_IN = Path(__file__).resolve().parent.parent / "lessons"
HARNESS = "Main.java"

_SETTINGS = "lesson.toml"
_CLASSES = "classes"


class LessonError(LaunchError):
    """A lesson, or the student's work on it, cannot be read or written."""


class Part(NamedTuple):
    """Breaking the program, or fixing it."""

    task: str
    hints: tuple[str, ...]
    options: Options


@dataclass(frozen=True)
class Lesson:
    folder: Path
    title: str
    explanation: str  # Markdown
    edit: str
    verdict: Verdict
    breaking: Part
    fixing: Part

    @property
    def number(self) -> str:
        return _split(self.folder.name)[0]

    @property
    def name(self) -> str:
        return _split(self.folder.name)[1]

    @property
    def key(self) -> str:
        """What progress is kept under. It has no number in it, so that lessons can change places."""
        course = self.folder.parent
        return self.name if course == BUILT_IN else f"{course.name}/{self.name}"

    @property
    def sources(self) -> dict[str, bytes]:
        return {path.name: read_text(path).encode() for path in sorted(self.folder.glob("*.java"))}

    @property
    def is_shipped(self) -> bool:
        return compiling.shipped(self.sources, self.folder / _CLASSES) is not None

    def ship(self) -> None:
        try:
            compiling.ship(self.sources, self.folder / _CLASSES)
        except OSError as error:
            raise LessonError(f"cannot write {error.filename}: {error.strerror}") from None

    def job(self, part: Part, fix: str | None = None) -> Job:
        """The lesson's program, with the text `fix` in place of the file that the student edits."""
        sources = self.sources | ({} if fix is None else {self.edit: fix.encode()})
        classes = compiling.shipped(sources, self.folder / _CLASSES) or compiling.compile_java(sources)
        folder = str(cache.unpack("lessons", {**sources, **classes}))
        return Job(Target("Main", class_path=(folder,), source_path=(folder,)), part.options)


def read_text(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except OSError as error:
        raise LessonError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise LessonError(f"{path} is not in UTF-8; save it in that encoding") from None


def _split(folder_name: str) -> tuple[str, str]:
    found = re.fullmatch(r"([0-9]+)-(.+)", folder_name)
    return (found[1].lstrip("0") or "0", found[2]) if found else ("", folder_name)


def load_lesson(folder: Path) -> Lesson:
    path = folder / _SETTINGS
    try:
        settings = tomllib.loads(read_text(path))
        if _setting(settings, "format", int) > FORMAT:
            raise ValueError(f"its format is newer than {FORMAT}; upgrade tjvm")
        edit = _setting(settings, "edit", str)
        files = {each.name for each in folder.glob("*.java")}
        if HARNESS not in files or edit not in files - {HARNESS}:
            raise ValueError(f"the folder must hold {HARNESS}, and `edit` must name another .java file in it")
        bugs = [verdict.value for verdict in Verdict if verdict != Verdict.OK]
        return Lesson(
            folder,
            _setting(settings, "title", str),
            read_text(folder / "README.md"),
            edit,
            Verdict(_one_of(settings, "break.verdict", bugs)),
            _part(settings, "break", "goal"),
            _part(settings, "fix", "job"),
        )
    except ValueError as error:
        raise LessonError(f"{path}: {error}") from None


def _setting(settings: Any, key: str, kind: type, default: Any = None) -> Any:
    for step in key.split("."):
        settings = settings.get(step, default) if isinstance(settings, dict) else default
    if not isinstance(settings, kind):
        raise ValueError(f"`{key}` must be { {str: 'a string', int: 'a number', list: 'a list'}[kind] }")
    return settings


def _one_of(settings: Any, key: str, allowed: list[str], default: str | None = None) -> str:
    value: str = _setting(settings, key, str, default)
    if value not in allowed:
        raise ValueError(f"`{key}` must be one of {', '.join(allowed)}")
    return value


def _part(settings: Any, table: str, task: str) -> Part:
    options = Options(
        races=_one_of(settings, f"{table}.races", ["report", "ignore"], "report") == "report",
        memory=_one_of(settings, f"{table}.memory", ["sc", "weak"], "sc"),
    )
    hints = tuple(map(str, _setting(settings, f"{table}.hints", list, [])))
    return Part(_setting(settings, f"{table}.{task}", str), hints, options)


def load_course(folder: Path = BUILT_IN) -> list[Lesson]:
    """The lessons in a folder, in order; or the one lesson that it is."""
    folder = folder.resolve()
    found = [folder] if (folder / _SETTINGS).exists() else [p.parent for p in folder.glob(f"*/{_SETTINGS}")]
    if not found:
        raise LessonError(f"there are no lessons in {folder}: a lesson is a folder with a {_SETTINGS}")
    return sorted(map(load_lesson, found), key=lambda each: (len(each.number), each.number, each.name))


def find_lesson(lessons: list[Lesson], word: str) -> Lesson:
    """By its number, its name, or a part of its name or title that no other has."""
    word = word.strip().lower()
    exact = [each for each in lessons if word.lstrip("0") in (each.number, each.name.lower())]
    exact += [each for each in lessons if word == each.folder.name.lower()]
    close = exact or [each for each in lessons if word in f"{each.name}\n{each.title}".lower()]
    if len(close) == 1 or exact:
        return close[0]
    if close:
        raise LessonError(f"{word!r} could be {' or '.join(each.folder.name for each in close)}")
    raise LessonError(f"there is no lesson {word!r}; `tjvm learn --list` names them")
