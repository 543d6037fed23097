"""The lessons as content: their form, and that HotSpot agrees with the reference fixes."""

import re
import tomllib

import pytest

from tests.support import ROOT, Guest, hotspot_outcome

LESSONS = sorted(toml.parent for toml in (ROOT / "tjvm" / "teach" / "lessons").glob("*/lesson.toml"))
VERDICTS = ("exception", "deadlock", "clinit-deadlock", "livelock", "data-race")
IMPORT = re.compile(r"^import .*\n", re.MULTILINE)


def settings(lesson):
    return tomllib.loads((lesson / "lesson.toml").read_text())


def as_guest(lesson, version):
    """The harness and one version of the student's file, joined into one source."""
    edited = (lesson / version / settings(lesson)["edit"]).read_text()
    text = (lesson / "Main.java").read_text() + re.sub("(?m)^public ", "", edited)
    return Guest.of("// flags: -ea\n" + "".join(IMPORT.findall(text)) + IMPORT.sub("", text))


def guests(*versions):
    pairs = [(lesson, version) for lesson in LESSONS for version in versions]
    return [pytest.param(as_guest(*pair), id=f"{pair[0].name}/{pair[1]}") for pair in pairs]


def test_lessons_are_numbered_without_gaps():
    assert len(LESSONS) >= 20
    assert [int(lesson.name[:2]) for lesson in LESSONS] == list(range(1, len(LESSONS) + 1))


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_a_lesson_is_complete_and_fits_a_terminal(lesson):
    toml, readme = settings(lesson), (lesson / "README.md").read_text().splitlines()
    assert readme[0] == f"# {toml['title']}"
    assert len(readme) <= 22
    assert toml["break"]["verdict"] in VERDICTS
    assert toml["break"]["goal"] and toml["break"]["hints"] and toml["fix"]["job"] and toml["fix"]["hints"]
    sources = [line for source in lesson.rglob("*.java") for line in source.read_text().splitlines()]
    assert [line for line in readme + sources if len(line) > 72] == []


@pytest.mark.parametrize("guest", guests(".", "gutted"))
def test_the_faulty_versions_compile(guest):
    assert (guest.classes / "Main.class").is_file()


@pytest.mark.parametrize("guest", guests("solution"))
def test_the_reference_fix_runs_cleanly_on_hotspot(guest):
    assert hotspot_outcome(guest) == (0, "", "")
