"""The second half of a lesson: the student edits a copy, and the explorer judges it."""

import difflib

from rich.text import Text

from tjvm.explore.report.document import counted
from tjvm.explore.witness import Witness
from tjvm.teach.activity import Command, Refusal, Reply, command
from tjvm.teach.course.compiling import CompileError
from tjvm.teach.course.course import Course, InLesson, Reading
from tjvm.teach.course.judge import Judge, Judgement
from tjvm.teach.course.lesson import Lesson, read_text
from tjvm.teach.course.workshop import open_in_editor, working_copy
from tjvm.teach.panes.source import listing
from tjvm.teach.prose import report
from tjvm.teach.stepping import Stepping
from tjvm.teach.text import ALARM, BOLD, FAINT, GOOD, Pane, line


class Fixing(InLesson):
    def __init__(self, course: Course, lesson: Lesson) -> None:
        self.enter(course, lesson)
        self.copy = working_copy(lesson, course.progress, course.work)
        self.passed = False
        self._judge = Judge()
        self._witness: Witness | None = None
        self._findings: Pane | None = None  # shown in place of the code, until that is edited

    def heading(self) -> list[Text]:
        job = line(("It must still do its job: ", FAINT), self.lesson.fixing.task)
        return [self.course.heading(self.lesson, "  · fix it"), job]

    def page(self) -> Pane:
        if self._findings:
            return self._findings
        try:
            code = self.copy.read_text("utf-8-sig", errors="replace")
        except OSError as error:
            code = f"// {error.strerror}"
        return Pane(self.lesson.edit, [line(("Your copy: ", BOLD), str(self.copy)), line(), *listing(code)])

    def greeting(self) -> list[Text]:
        edit, check = self.how_to("edit"), self.how_to("check")
        return [
            line(
                "Change your copy in any editor (",
                edit,
                " to open yours), then ",
                check,
                " to have it judged.",
            )
        ]

    def offers(self, command: Command) -> bool:
        fixed = self.course.progress[self.lesson].fixed
        only_if = {"step": self._witness, "next": fixed, "answer": fixed}
        return bool(command.label and only_if.get(command.name, True))

    def interrupt(self) -> None:
        self._judge.stop()

    @command(key="e", label="edit", needs_terminal=True)
    def do_edit(self) -> Reply:
        """Open your copy in $VISUAL or $EDITOR."""
        self.copy = working_copy(self.lesson, self.course.progress, self.course.work)
        open_in_editor(self.copy)
        self._findings = None
        return Reply([line("When you are ready, ", self.how_to("check"), " to have it judged.")])

    @command(key="c", label="check", waiting="Compiling, and searching for a schedule that fails")
    def do_check(self) -> Reply:
        """Compile your copy, and search for a schedule that breaks it."""
        told = self.check()
        advice = [line("To walk through it, ", self.how_to("step"), ".")] * bool(self._witness)
        return Reply([*(told[-1:] if self.keyed else told), *advice])

    def check(self) -> list[Text]:
        """Gives the findings, and last the verdict."""
        self.passed, self._witness, self._findings = False, None, None
        try:
            job = self.lesson.job(self.lesson.fixing, read_text(self.copy))
        except CompileError as error:
            said = [line(each.expandtabs()) for each in error.details.splitlines()]
            return self._not_yet(said, "it does not compile.")
        judgement = self._judge.judge(job)
        if judgement.witness:
            self._witness = judgement.witness
            return self._not_yet(report(judgement.witness, advice=False), "this schedule breaks it.")
        if judgement.objection:
            return self._not_yet([], judgement.objection)
        self.passed = True
        self.course.progress.record(self.lesson, fixed=True)
        return [line(("Fixed! ", GOOD), _grounds(judgement))]

    def _not_yet(self, findings: list[Text], why: str) -> list[Text]:
        self._findings = Pane("Findings", findings) if findings else None
        return [*findings, line(("Not yet: ", ALARM), why)]

    @command(key="h", label="hint")
    def do_hint(self) -> Reply:
        """Get the next hint."""
        return self.next_hint(self.lesson.fixing.hints)

    @command(key="s", label="step through it", waiting="Starting the VM")
    def do_step(self) -> Reply:
        """Open the schedule that broke your fix in the stepper."""
        if not self._witness:
            raise Refusal("No schedule has broken your copy yet.")
        stepping = Stepping.of_witness(self._witness, f"Your {self.lesson.edit}")
        stepping.parent = self
        return Reply(then=stepping)

    @command(key="a", label="our answer")
    def do_answer(self) -> Reply:
        """See the reference fix, once you have your own or have had every hint."""
        lesson = self.lesson
        if not self.course.progress[lesson].fixed and self.hints_given < len(lesson.fixing.hints):
            raise Refusal("Try the hints first.")
        before, after = (
            read_text(lesson.folder / each / lesson.edit).splitlines() for each in ("", "solution")
        )
        styles = {"+": "green", "-": "red", " ": ""}
        changes = (each for each in difflib.ndiff(before, after) if each[0] in styles)
        return Reply(page=Pane("Answer", [line((each.expandtabs(4), styles[each[0]])) for each in changes]))

    @command(key="n", label="next lesson")
    def do_next(self) -> Reply:
        """Go on to the next lesson."""
        following = self.course.after(self.lesson)
        return Reply(then=Reading(self.course, following) if following else self.parent)

    @command(key="l", label="lesson")
    def do_lesson(self) -> Reply:
        """Read the lesson's explanation again."""
        return Reply(page=self.explanation())

    @command(key="p", waiting="Starting the VM")
    def do_play(self) -> Reply:
        """Break the unfixed program again."""
        return self.play()


def _grounds(judgement: Judgement) -> str:
    if judgement.coverage.exhaustive:
        return "Every schedule was checked, and the program does its job in each."
    return (
        f"The program did its job in each of the {counted(judgement.coverage.schedules, 'schedule')} tried."
    )
