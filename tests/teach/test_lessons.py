"""Every lesson, played in the full-screen application: broken as its last hint says, and then fixed."""

from dataclasses import replace

import pytest

from tests.teach.student import sit_down
from tests.test_lesson_folders import as_guest
from tjvm.teach.course import compiling, judge
from tjvm.teach.course.course import Course, Reading
from tjvm.teach.course.lesson import load_course
from tjvm.teach.course.progress import Progress

LESSONS = load_course()

# "alice to CODE" steps alice by lines until she stands at that code, "alice" runs her, and "see TEXT" gives
# the answer that has that text. Before them main runs, and after them everyone does.
WINS = {
    "lost-update": "alice to count = seen, bob",
    "check-then-act": "alice to takeOne();, bob",
    "wrong-lock": "alice to lastReceipt = number, bob",
    "torn-state": "saver to savings +=, auditor",
    "lock-order": "alice to synchronized (payee), bob to synchronized (payee)",
    "philosophers": "plato to forks[right], hypatia to forks[right], laozi to forks[right]",
    "lost-wake-up": "runner to synchronized (this), starter",
    "wait-in-a-loop": "alice, bob, baker to notifyAll, baker to bakery.bake, alice, bob",
    "bounded-buffer": "alice, bob, producer, see alice, alice, see bob",
    "readers-writers": "writer to halfWritten = false, reader",
    "compare-and-set": "bob to score > seen, alice",
    "aba": "alice to compareAndSet, bob",
    "pool-starvation": "worker-1, worker-2",
    "livelock": "alice to while, bob to while",
    "visibility": "sender, reader, see true, see letter = 0",
    "safe-publication": "admin, client, see int[], see = 0",
    "double-checked-locking": "alice, bob, see Settings#, see Settings#, see timeout = 0",
    "final-fields": "seller, buyer, see Price#, see cents = 0",
    "initialiser-lock": "alice to Log.write(, bob to Config.limit",
    "initialisation-cycle": "alice to FREEZING = new, bob to FREEZING = new",
    "superclass-subclass": "alice to UNIT = new, bob",
    "half-initialised": "bob",
    "failed-initialisation": "monitor",
    "holder-idiom": "alice to new Dictionary, bob",
    "tlab": "alice to top.set, bob",
    "parent-delegation": "alice to defineClass, bob",
}


async def make(student, move):
    if move.startswith("see "):
        answers = [each.plain for each in student.activity.question.answers]
        number = next(n for n, answer in enumerate(answers, 1) if move.removeprefix("see ") in answer)
        return await student.command(f"choose {number}")
    thread, _, code = move.partition(" to ")
    await student.command(f"thread {thread}")
    for _ in range(30):
        await student.command("line" if code else "run")
        scene = student.activity.stepper.scene
        if not code or code in scene.code_at(scene.place(scene.selected)):
            return
    pytest.fail(f"{move}: {student.message}")


def with_fixes(lesson):
    versions = [as_guest(lesson.folder, version) for version in ("gutted", "solution")]
    return pytest.param(lesson, *versions, id=lesson.folder.name)


@pytest.mark.parametrize(("lesson", "gutted", "solution"), [*map(with_fixes, LESSONS)])
def test_a_lesson_is_broken_and_then_fixed(lesson, gutted, solution, tmp_path, monkeypatch):
    course = Course(LESSONS, Progress(tmp_path / "progress.json"), tmp_path)
    text = {
        guest: (lesson.folder / version / lesson.edit).read_bytes()
        for guest, version in ((gutted, "gutted"), (solution, "solution"))
    }

    def compiled_together(sources):
        """Starting javac for each would take most of the time. test_course.py has it do its work."""
        guest = next(guest for guest in text if text[guest] == sources[lesson.edit])
        return {path.name: path.read_bytes() for path in guest.classes.glob("*.class")}

    monkeypatch.setattr(compiling, "compile_java", compiled_together)
    monkeypatch.setattr(judge, "PLAN", replace(judge.PLAN, schedules=300))

    async def play(student):
        await student.command("play")
        for move in ["main", *WINS[lesson.name].split(", ")]:
            await make(student, move)
        if not student.activity.stepper.live.result:
            await student.command("end")
        assert "You broke it!" in student.message
        await student.command("why")
        assert student.app.overlay, student.message
        assert Progress(course.progress.path)[lesson][:2] == (True, False)

        await student.command("fix")
        assert "Not yet: this schedule breaks it" in await student.command("check")
        student.activity.copy.write_bytes(text[gutted])
        assert "Not yet: this schedule breaks it" in await student.command("check")
        assert not course.progress[lesson].fixed
        student.activity.copy.write_bytes(text[solution])
        assert "Fixed!" in await student.command("check")
        assert Progress(course.progress.path)[lesson].fixed

    assert lesson.is_shipped, "run scripts/compile-lessons"
    sit_down(Reading(course, lesson), play)
