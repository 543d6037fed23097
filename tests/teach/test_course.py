"""The course as a student meets it, by keys and from the command line, and as a teacher adds to it."""

import json
import shutil

import pytest

from tests.support import jdk, run_tjvm
from tests.teach.student import sit_down
from tjvm.teach.course.course import Course, Menu, Reading
from tjvm.teach.course.fixing import Fixing
from tjvm.teach.course.lesson import LessonError, load_course, load_lesson
from tjvm.teach.course.progress import Progress

LESSONS = load_course()
FIRST = LESSONS[0]


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.setenv("JAVA_HOME", str(jdk().parent))
    return Course(LESSONS, Progress(tmp_path / "progress.json"), tmp_path)


def learn(tmp_path, *words, stdin="", **variables):
    return run_tjvm(
        "learn", *words, stdin=stdin, cwd=tmp_path, env={"XDG_DATA_HOME": str(tmp_path)} | variables
    )


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
def test_the_first_lesson_by_its_keys(course, size, monkeypatch):
    monkeypatch.setenv("VISUAL", f"cp {FIRST.folder / 'solution' / FIRST.edit}")

    async def play(student):
        assert "Threads take turns" in await student.press("enter")
        screen = await student.press("enter", "r", "right")
        assert "◀ alice seen=0" in screen and "→ line" in screen and "q quit" in screen
        assert "Hint 1 of 3" in await student.press("h")
        assert "count=1" in await student.press("3", "r")
        assert "count=0" in await student.press("left")
        assert "You broke it!" in await student.press("n", "e", "right")
        assert "lost update" in await student.press("w")
        assert "Not yet" in await student.press("escape", "x", "c")
        assert "recorded schedule" in await student.press("s")
        assert "Fixed!" in await student.press("q", "e", "c")
        assert "Lesson 2" in await student.press("n")
        assert "1 of 26 fixed" in await student.press("q")

    sit_down(Menu(course), play, size)


def test_a_command_can_be_typed_and_every_pane_fits(course):
    async def play(student):
        await student.press("enter", "b", "9", "enter")
        assert "9●" in await student.press("r")
        assert "TLAB 0x" in await student.press(":", *"sh heap", "enter")
        assert "invokevirtual" in await student.press("tab", "tab", "z")
        assert "unstep" in await student.press("?")
        await student.pilot.press("ctrl+c")
        assert student.app.return_code == 0

    sit_down(Reading(course, FIRST), play)


def test_the_student_chooses_what_a_read_sees(course):
    async def play(student):
        screen = await student.press("enter", "r", "r", "r")
        assert "1  reader reads" in screen and "delivered = false (stale)" in screen
        assert "letter = 0 (stale)" in await student.press("1")
        assert "You broke it!" in await student.press("2", "e")

    sit_down(Reading(course, LESSONS[14]), play)


@pytest.mark.parametrize(
    ("body", "objection"),
    [
        ("void increment() {", "Counter.java:1: error"),
        ("void increment() { System.exit(0); } int value() { return 0; }", "can exit"),
    ],
)
def test_what_is_no_fix_is_told_so(course, body, objection):
    fixing = Fixing(course, FIRST)
    fixing.copy.write_text(f"\ufeffpublic class Counter {{ {body} }}\r\n")
    assert objection in "\n".join(each.plain for each in fixing.check())
    assert not fixing.passed


def test_playing_needs_no_jdk_and_progress_is_kept(tmp_path):
    outcome = learn(tmp_path, "1", stdin="play\nrun\nfind\nend\nfix\n", PATH="", JAVA_HOME="")
    assert outcome.status == 0 and "You broke it!" in outcome.stdout
    assert "✓ broken" in learn(tmp_path, "--list").stdout.splitlines()[0]
    copy = tmp_path / "tjvm-lessons" / "lost-update" / FIRST.edit
    assert learn(tmp_path, "--check", "lost-update").status == 1
    shutil.copy(FIRST.folder / "solution" / FIRST.edit, copy)
    assert learn(tmp_path, "--check", "1", JAVA_HOME=str(jdk().parent)).status == 0


def test_progress_of_version_1_opens_and_keeps_what_it_does_not_know(tmp_path):
    path = tmp_path / "progress.json"
    path.write_text('{"version": 1, "lessons": {"lost-update": {"broken": true}, "gone": {"fixed": true}}}')
    Progress(path).record(FIRST, fixed=True)
    assert Progress(path)[FIRST][:2] == (True, True)
    assert json.loads(path.read_text())["lessons"]["gone"] == {"fixed": True}


@pytest.mark.parametrize(("content", "cause"), [("{", "damaged"), ('{"version": 2}', "newer tjvm")])
def test_progress_that_cannot_be_read_is_left_alone(tmp_path, content, cause):
    (path := tmp_path / "progress.json").write_text(content)
    with pytest.raises(LessonError, match=cause):
        Progress(path)
    assert path.read_text() == content


def test_a_teacher_adds_a_lesson_by_adding_a_folder(tmp_path):
    folder = shutil.copytree(FIRST.folder, tmp_path / "ours" / "1-tally")
    harness = folder / "Main.java"
    harness.write_text(harness.read_text().replace("an increment was lost", "our own words"))
    assert learn(tmp_path, "--lessons", "ours", "--compile", JAVA_HOME=str(jdk().parent)).status == 0
    assert load_lesson(folder).is_shipped
    assert "our own words" in learn(tmp_path, "--lessons", "ours", "tally", stdin="play\nfind\nend\n").stdout

    settings = folder / "lesson.toml"
    settings.write_text(settings.read_text().replace('"exception"', '"crash"'))
    with pytest.raises(LessonError, match=r"`break\.verdict` must be one of"):
        load_lesson(folder)
