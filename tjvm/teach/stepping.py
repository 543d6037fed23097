"""The stepper's commands."""

import re
from collections.abc import Callable
from typing import NamedTuple

from rich.text import Text

from tjvm.explore.model import Execution, Verdict
from tjvm.explore.moves import Move, Stop, Stride
from tjvm.explore.report.document import counted
from tjvm.explore.schedule import UNTIL_BLOCKED, Turn
from tjvm.explore.shrink import symptom
from tjvm.explore.witness import Witness
from tjvm.teach import narration
from tjvm.teach.activity import Command, Refusal, Reply, command
from tjvm.teach.looking import Looking, whole_number
from tjvm.teach.panes.history import deeds
from tjvm.teach.prose import report
from tjvm.teach.stepper import LEG, Stepper
from tjvm.teach.text import ALARM, BOLD, FAINT, KEY, Pane, faint, line

_MOST_ANSWERS = 9
_MOST_SILENT_STEPS = 200


class Question(NamedTuple):
    move: Move
    answers: list[Text]


class Stepping(Looking):
    gives_advice = True  # whether a report says how to fix the bug

    def __init__(self, stepper: Stepper, title: str) -> None:
        self.stepper, self.title = stepper, title
        self.question: Question | None = None

    @classmethod
    def of_witness(cls, witness: Witness, title: str) -> Stepping:
        return cls(Stepper(witness.job(), witness.sources, witness.execution.schedule), title)

    def close(self) -> None:
        self.stepper.close()

    def interrupt(self) -> None:
        self.stepper.interrupt()

    # What is on the screen.

    def heading(self) -> list[Text]:
        return [line((self.title, BOLD), self.position())]

    def position(self) -> Text:
        route = self.stepper.route_ahead
        return faint(f"  · step {self.stepper.live.steps:,}" + (f" of {route.steps:,}" if route else ""))

    def greeting(self) -> list[Text]:
        if self.stepper.route_ahead:
            walk = self.how_to("next"), " for its next line, or ", self.how_to("end"), " to go to its end."
            return [line("This is a recorded schedule: ", *walk)]
        run = (
            self.how_to("line"),
            " to run a line, or ",
            self.how_to("run"),
            " to run until the thread waits.",
        )
        return [line("You are the scheduler: ", *run)]

    def loose_keys(self) -> list[tuple[str, str]]:
        if self.question:
            return [(f"1-{len(self.question.answers)}", "choose")]
        return [("↑↓", "thread"), ("Tab", "pane")]

    def offers(self, command: Command) -> bool:
        if self.question:
            return command.name in ("back", "help", "quit")
        stepper, result = self.stepper, self.stepper.live.result
        only_if = {
            "next": stepper.undone or stepper.route_ahead,
            "why": result and result.verdict != Verdict.OK,
        }
        only_if |= dict.fromkeys(("line", "access", "instruction", "run", "end", "find", "break"), not result)
        only_if |= {"restart": result, "save": result}
        return bool(command.label and only_if.get(command.name, True))

    def other_keys(self) -> list[tuple[str, str]]:
        return [
            ("↑ ↓ 1-9", "Choose a thread."),
            ("Tab", "Turn to the next pane; Shift-Tab turns back."),
            ("z", "Give that pane the whole screen, or take it back."),
            ("PgUp PgDn", "Scroll that pane."),
            ("j k", "Scroll the source. A click in its margin sets a breakpoint."),
            *super().other_keys(),
        ]

    def command_for(self, key: str) -> str | None:
        if re.fullmatch("[1-9]", key):
            return f"{'choose' if self.question else 'thread'} {key}"
        return {"↑": "thread -", "↓": "thread +", " ": "line"}.get(key) or super().command_for(key)

    def conclusion(self, result: Execution) -> list[Text]:
        """The first line says how the execution ended."""
        advice = self.how_to("why"), " for the report, or ", self.how_to("save"), " to keep a witness."
        failed = result.verdict != Verdict.OK
        return [narration.outcome(self.stepper.scene, result), *[line("You can ", *advice)] * failed]

    # Forwards.

    @command("[COUNT]", key="→", label="line")
    def do_line(self, count: str = "1") -> Reply:
        """Run the chosen thread to its next line."""
        return self._repeat(count, lambda: self._move(Stride.LINE, LEG))

    @command(key="←", label="back", argument="[COUNT]")
    def do_back(self, count: str = "1") -> Reply:
        """Take back the last command, to try something else."""
        stepper, commands = self.stepper, whole_number(count)
        if self.question:
            self._drop_question()
        elif not stepper.marks:
            raise Refusal("This is the start.")
        else:
            stepper.undo(min(commands, len(stepper.marks)))
        return Reply([line(("Back: ", FAINT), narration.whereabouts(stepper.scene))])

    @command(key="r", label="run", waiting="Running")
    def do_run(self) -> Reply:
        """Run it until it waits, ends or hits a breakpoint."""
        return self._repeat("1", lambda: self._move(Stride.RUN, UNTIL_BLOCKED))

    @command("[COUNT]", key="a", label="access")
    def do_access(self, count: str = "1") -> Reply:
        """Let it make one shared access, such as a read or lock."""
        return self._repeat(count, self._access)

    @command("[COUNT]", key="i", label="bytecode")
    def do_instruction(self, count: str = "1") -> Reply:
        """Run one bytecode instruction of it."""
        return self._repeat(count, lambda: self._move(Stride.BYTECODE, LEG))

    @command(key="n", label="next")
    def do_next(self) -> Reply:
        """Redo; or follow a witness or a found bug for a line."""
        stepper = self.stepper
        self._drop_question()
        if stepper.undone:
            stepper.redo()
            return self._tell(None)
        route = stepper.route_ahead
        if not route or not (move := route.next_line(stepper.live)):
            left = stepper.route and not stepper.live.result
            raise Refusal(
                "You have left the schedule: go back to rejoin it." if left else "Nothing lies ahead."
            )
        stepper.mark()
        stepper.advance(move)
        if not stepper.live.result and (move := route.next_line(stepper.live)):
            return self._tell(None, then=move.thread)
        return self._tell(None)

    @command(key="e", label="end", waiting="Running")
    def do_end(self) -> Reply:
        """Finish: follow the witness, or let all threads run."""
        stepper = self._going_on()
        stepper.undone.clear()
        if route := stepper.route_ahead:
            return self._tell(stepper.follow(route))
        stepper.mark()
        first = (Turn(stepper.selected, UNTIL_BLOCKED),)
        move = Move(Stride.ALL, stepper.selected, UNTIL_BLOCKED, (), frozenset(stepper.breakpoints), first)
        return self._tell(stepper.run(move), unfinished=True)

    def _going_on(self) -> Stepper:
        self._drop_question()
        if result := self.stepper.live.result:
            raise Refusal("Go back, or restart.", self.conclusion(result))
        return self.stepper

    def _repeat(self, count: str, move: Callable[[], Stop]) -> Reply:
        stepper, times = self._going_on(), whole_number(count)
        if stepper.scene.selected not in stepper.live.enabled:
            raise Refusal("Choose another thread.", [narration.state(stepper.scene)])
        stepper.mark()
        stepper.undone.clear()
        for _ in range(times):
            if (
                (stop := move()) in (Stop.STUCK, Stop.BREAKPOINT)
                or stepper.live.choices
                or stepper.interrupted
            ):
                break
        return self._ask() or self._tell(stop, unfinished=stepper.live.moves[-1].steps == LEG)

    def _move(self, stride: Stride, steps: int) -> Stop:
        stepper = self.stepper
        return stepper.run(Move(stride, stepper.selected, steps, breakpoints=frozenset(stepper.breakpoints)))

    def _access(self) -> Stop:
        """Steps of which there is nothing to tell, such as reading a constant, do not count."""
        stepper, live = self.stepper, self.stepper.live
        for _ in range(_MOST_SILENT_STEPS):
            stop = stepper.advance(Move(Stride.RUN, stepper.selected, 1))
            if (
                stop == Stop.STUCK
                or live.choices
                or any(deeds(stepper.scene, live.events(len(live.moves) - 1)))
            ):
                break
        return stop

    def _tell(self, stop: Stop | None, unfinished: bool = False, then: str = "") -> Reply:
        """What the command did. If the thread cannot go on, one that can is chosen."""
        stepper, live = self.stepper, self.stepper.live
        if stop and not stepper.route_ahead:
            stepper.begin_new_threads()
        scene = stepper.scene
        told = narration.story(scene, stepper.latest_events(), 3 if self.keyed else 12)
        if live.result:
            return Reply([*([] if live.result.failure else told[-1:]), *self.conclusion(live.result)])
        told += narration.stopping(scene, stop)
        if unfinished and stop == Stop.SPENT:
            told.append(faint("Stopped here, since the program may go on for ever."))
        if not then and scene.selected not in live.enabled:
            later = (actor for actor in live.enabled if actor.number > scene.selected.number)
            then = next(later, live.enabled[0]).id
        if switched := then not in ("", stepper.selected):
            stepper.selected = then
        if switched and told and self.keyed:
            told[-1] = line(told[-1], (" Now: ", FAINT), scene.thread(then), (".", FAINT))
        elif switched or not told or not self.keyed:
            told.append(line(("Now " * switched, FAINT), narration.whereabouts(scene)))
        return Reply(told)

    # Choices other than that of a thread: whom `notify` wakes, and what a read sees in weak memory.

    def _ask(self) -> Reply | None:
        """If the last move came to a choice, stop before that, and try each answer to learn what it means."""
        stepper, live = self.stepper, self.stepper.live
        if not live.choices:
            return None
        choice, outcomes = live.choices[0], []
        move = stepper.stop_before(choice.step)
        for answer in range(min(choice.answers, _MOST_ANSWERS)):
            live.events()
            stepper.advance(move._replace(picks=(*move.picks, answer), steps=choice.step - live.steps))
            events = live.events(since=len(live.moves) - 1)
            outcomes.append([text for _, text in deeds(stepper.scene, events)])
            stepper.retract()
        self.question = Question(move, narration.differences(stepper.scene, outcomes))
        rows = [line("  ", (str(n), KEY), "  ", each) for n, each in enumerate(self.question.answers, 1)]
        return Reply([line(("You choose", BOLD), " what happens:" if self.keyed else ": `choose N`"), *rows])

    def _drop_question(self) -> None:
        if self.question:
            self.question = None
            self.stepper.undo()
            self.stepper.undone.clear()

    @command("NUMBER")
    def do_choose(self, number: str) -> Reply:
        """Say whom notify wakes, or what a read sees."""
        if not self.question:
            raise Refusal("There is nothing to choose just now.")
        (move, answers), answer = self.question, whole_number(number)
        if answer > len(answers):
            raise Refusal(f"Choose from 1 to {len(answers)}.")
        self.question = None
        stop = self.stepper.advance(move._replace(picks=(*move.picks, answer - 1)))
        return self._ask() or self._tell(stop, unfinished=move.steps == LEG)

    # Backwards.

    @command("[COUNT]", key="u")
    def do_unstep(self, count: str = "1") -> Reply:
        """Go back by single steps, even into a long run."""
        self._drop_question()
        stepper = self.stepper
        if not stepper.marks or stepper.live.move_with(stepper.live.steps) < 1:
            raise Refusal("This is the first step.")
        stepper.go_back_to(stepper.live.steps - whole_number(count))
        return Reply([line(("Back: ", FAINT), narration.whereabouts(stepper.scene))])

    @command(key="0", label="restart")
    def do_restart(self) -> Reply:
        """Go back to the start."""
        self._drop_question()
        self.stepper.undo(len(self.stepper.marks))
        return Reply([line(("From the start: ", FAINT), narration.whereabouts(self.stepper.scene))])

    # With the explorer.

    @command(key="f", label="find a bug", waiting="Searching for a schedule that fails")
    def do_find(self) -> Reply:
        """Search for a bug that can still happen from here."""
        found, coverage = self._going_on().find()
        if found:
            walk = self.how_to("next"), " to walk there, or ", self.how_to("end"), " to jump."
            what = found.failure.chain[0].class_name.rpartition(".")[2] if found.failure else found.verdict
            ahead = counted(found.steps - self.stepper.live.steps, "step")
            return Reply([line("Found: ", (what, ALARM), f", {ahead} from here."), line("You can ", *walk)])
        if coverage.exhaustive:
            return Reply([line("No schedule fails from here.")])
        return Reply([line(f"Nothing failed in {counted(coverage.schedules, 'schedule')} from here.")])

    @command(key="w", label="why", waiting="Writing the report")
    def do_why(self) -> Reply:
        """Read the report on how the program ended."""
        if not self.stepper.live.result:
            raise Refusal("The program is not over yet.")
        return Reply(page=Pane("Report", report(self._witness(), self.gives_advice)))

    @command("[FILE]", key="s", label="save", waiting="Saving")
    def do_save(self, file: str = "") -> Reply:
        """Save the schedule, run to its end, as a witness."""
        path = self._witness().save(file or None)
        return Reply([line("Saved ", (str(path), BOLD), ". `tjvm step` and `tjvm replay` open it.")])

    def _witness(self) -> Witness:
        stepper, result = self.stepper, self.stepper.live.result
        route = stepper.route_ahead
        recorded = stepper.live.recorded(route.schedule if route else None)
        stepper.changed()
        if result and symptom(recorded) != symptom(result):
            raise Refusal(
                "Run again, this schedule ends otherwise: the program depends on something outside it."
            )
        return Witness.of(stepper.crew.station, recorded)
