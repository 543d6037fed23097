"""The list of lessons, and the page that opens each."""

from dataclasses import dataclass
from pathlib import Path

from rich.text import Text

from tjvm.teach.activity import Activity, Reply, command
from tjvm.teach.course.lesson import Lesson, find_lesson
from tjvm.teach.course.progress import Progress
from tjvm.teach.prose import markdown
from tjvm.teach.text import BOLD, FAINT, GOOD, Pane, Part, faint, line, table
lazy from tjvm.teach.course.breaking import Breaking
lazy from tjvm.teach.course.fixing import Fixing


@dataclass
class Course:
    lessons: list[Lesson]
    progress: Progress
    work: Path | None = None  # where the student's copies go

    def after(self, lesson: Lesson) -> Lesson | None:
        return next(iter(self.lessons[self.lessons.index(lesson) + 1 :]), None)

    def heading(self, lesson: Lesson, doing: str = "") -> Text:
        return line((f"Lesson {lesson.number}  " * bool(lesson.number), FAINT), (lesson.title, BOLD), doing)


class Menu(Activity):
    def __init__(self, course: Course, lesson: Lesson | None = None) -> None:
        self.course, lessons = course, course.lessons
        unfinished = (each for each in lessons if not course.progress[each].fixed)
        self._cursor = lessons.index(lesson or next(unfinished, lessons[0]))

    def heading(self) -> list[Text]:
        lessons = self.course.lessons
        done = sum(self.course.progress[each].fixed for each in lessons)
        return [line(("Concurrency, by breaking it", BOLD), (f"  {done} of {len(lessons)} fixed", FAINT))]

    def page(self) -> Pane:
        rows: list[list[Part]] = []
        for number, lesson in enumerate(self.course.lessons):
            standing, here = self.course.progress[lesson], self.keyed and number == self._cursor
            mark = line("▶" if here else " ", (f"{lesson.number:>3}", FAINT))
            done = [("✓ broken" * standing.broken, "yellow"), ("✓ fixed" * standing.fixed, GOOD)]
            rows.append([mark, line((lesson.title, "bold reverse" * here)), *done])
        return Pane("Lessons", table(rows, widest=50), self._cursor)

    def greeting(self) -> list[Text]:
        return [
            line("Each lesson is a Java program with a bug. Break it, and then fix it."),
            line(
                "To begin ", (self.course.lessons[self._cursor].title, BOLD), ", ", self.how_to("open"), "."
            ),
        ][: 1 if self.keyed else 2]

    def loose_keys(self) -> list[tuple[str, str]]:
        return [("↑↓", "choose")]

    def command_at(self, number: int) -> str:
        return f"open {self.course.lessons[number].folder.name}"

    @command("[LESSON]", key="Enter", label="open")
    def do_open(self, word: str = "") -> Reply:
        """Open a lesson, by its number or name."""
        lessons = self.course.lessons
        return Reply(then=Reading(self.course, find_lesson(lessons, word) if word else lessons[self._cursor]))

    @command(key="↓")
    def do_down(self) -> Reply:
        """Choose the next lesson."""
        return self._move(+1)

    @command(key="↑")
    def do_up(self) -> Reply:
        """Choose the lesson before."""
        return self._move(-1)

    def _move(self, by: int) -> Reply:
        self._cursor = (self._cursor + by) % len(self.course.lessons)
        return Reply([faint(self.course.lessons[self._cursor].breaking.task)])

    @command()
    def do_list(self) -> Reply:
        """List the lessons."""
        return Reply(page=self.page())


class InLesson(Activity):
    """What the parts of a lesson share."""

    course: Course
    lesson: Lesson

    def enter(self, course: Course, lesson: Lesson) -> None:
        self.course, self.lesson, self.parent = course, lesson, Menu(course, lesson)
        self.hints_given = 0

    def explanation(self) -> Pane:
        return Pane(self.lesson.title, markdown(self.lesson.explanation))

    def next_hint(self, hints: tuple[str, ...]) -> Reply:
        """After the last, they begin again."""
        if not hints:
            return Reply([faint("This lesson has no hints.")])
        number, self.hints_given = self.hints_given % len(hints), self.hints_given + 1
        return Reply([line((f"Hint {number + 1} of {len(hints)}: ", "bold yellow"), hints[number])])

    def play(self) -> Reply:
        return Reply(then=Breaking(self.course, self.lesson))

    def fix(self) -> Reply:
        return Reply(then=Fixing(self.course, self.lesson))


class Reading(InLesson):
    def __init__(self, course: Course, lesson: Lesson) -> None:
        self.enter(course, lesson)

    def heading(self) -> list[Text]:
        return [self.course.heading(self.lesson)]

    def page(self) -> Pane:
        return self.explanation()

    def greeting(self) -> list[Text]:
        goal = line(("Your goal: ", BOLD), self.lesson.breaking.task)
        return [goal] if self.keyed else [goal, line("To begin, ", self.how_to("play"), ".")]

    @command(key="Enter", label="break it", waiting="Starting the VM")
    def do_play(self) -> Reply:
        """Play the scheduler, and break the program."""
        return self.play()

    @command(key="x", label="fix it")
    def do_fix(self) -> Reply:
        """Go straight to fixing the program."""
        return self.fix()
