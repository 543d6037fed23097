"""The first half of a lesson: the stepper, with a goal."""

from rich.text import Text

from tjvm.explore.model import Execution, Verdict
from tjvm.teach.activity import Command, Reply, command
from tjvm.teach.course.course import Course, InLesson
from tjvm.teach.course.lesson import Lesson
from tjvm.teach.stepper import Stepper
from tjvm.teach.stepping import Stepping
from tjvm.teach.text import FAINT, GOOD, line


class Breaking(InLesson, Stepping):
    gives_advice = False

    def __init__(self, course: Course, lesson: Lesson) -> None:
        self.enter(course, lesson)
        super().__init__(Stepper(lesson.job(lesson.breaking)), lesson.title)
        self._won = False

    def heading(self) -> list[Text]:
        title = self.course.heading(self.lesson)
        return [line(title, self.position()), line(("Goal: ", FAINT), self.lesson.breaking.task)]

    def greeting(self) -> list[Text]:
        run, step = self.how_to("run"), self.how_to("line")
        return [
            line("You are the scheduler. To let main start the other threads, ", run, "."),
            line("Then choose a thread, and ", step, " to run one line of it."),
        ]

    def offers(self, command: Command) -> bool:
        return self._won if command.name == "fix" else command.name != "save" and super().offers(command)

    def conclusion(self, result: Execution) -> list[Text]:
        told = super().conclusion(result)
        if result.verdict != self.lesson.verdict:
            missed = "It survived" if result.verdict == Verdict.OK else "That is a bug, but not the goal"
            again = self.how_to("back"), " to go back, or ", self.how_to("hint"), " for a hint."
            return [*told[:1], line(f"{missed}. You can ", *again)]
        self._won = True
        self.course.progress.record(self.lesson, broken=True)
        advice = self.how_to("why"), " to see why, or ", self.how_to("fix"), " to fix it."
        return [*told[:1], line(("You broke it!", GOOD), " Now ", *advice)]

    @command(key="h", label="hint")
    def do_hint(self) -> Reply:
        """Get the next hint."""
        return self.next_hint(self.lesson.breaking.hints)

    @command(key="x", label="fix it")
    def do_fix(self) -> Reply:
        """Go on to fixing the program."""
        return self.fix()

    @command(key="l")
    def do_lesson(self) -> Reply:
        """Read the lesson's explanation again."""
        return Reply(page=self.explanation())
