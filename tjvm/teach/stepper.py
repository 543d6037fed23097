"""A program under the student's control: what has been done, what could be done again, and where to stop."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from tjvm.explore.crew import Crew
from tjvm.explore.finding import run_search
from tjvm.explore.job import Job
from tjvm.explore.live import Live, rehearse
from tjvm.explore.model import Event, Execution, Kind
from tjvm.explore.moves import Move, Stop, Stride
from tjvm.explore.refining import refine
from tjvm.explore.schedule import MAIN, Schedule
from tjvm.explore.search import Coverage, Plan, Search
from tjvm.explore.shrink import shrink, symptom
from tjvm.explore.sources import read_source
from tjvm.teach.route import Route
from tjvm.teach.scene import Scene

LEG = 1000
"""A long run is made of moves of this many steps, so that there is a snapshot near each of them."""
_LONGEST_RUN = 200_000  # steps for one command
_MOST_BEGUN = 8
_SCHEDULES_SEARCHED = 3000
_MOST_STEPS = 2_000_000
_LINE_BY_LINE = 300  # the end of a route is taken so, for the student to go back through


class Mark(NamedTuple):
    """How things stood before a command."""

    moves: int
    selected: str


class Stepper:
    def __init__(
        self, job: Job, sources: Mapping[str, str] | None = None, schedule: Schedule | None = None
    ) -> None:
        """`sources` stand in for files on the job's source path. A schedule of the job becomes the route."""
        options = replace(job.options, every_access=True, max_steps=max(job.options.max_steps, _MOST_STEPS))
        self.job = replace(job, options=options)
        self.crew = Crew(self.job)
        self.session = self.crew.station.session
        if (coarse := schedule) and not job.options.every_access:
            schedule = self.session.call(lambda: refine(self.session.runner, coarse))
        self.live = Live(self.session, rehearse(self.session, schedule.setup if schedule else None))
        self.selected = MAIN
        self.opened = ""  # the source file to show, if not the selected thread's
        self.breakpoints: set[tuple[str, int]] = set()  # a source file and a line
        self.route = Route(schedule) if schedule else None
        self.marks: list[Mark] = []
        self.undone: list[tuple[list[Move], str]] = []  # each command's moves, and the thread selected after
        self._sources: dict[str, str | None] = dict(sources or {})
        self._search: Search | None = None
        self.interrupted = False
        self.live.advance(Move(Stride.LINE, MAIN, LEG))  # to the program's first line

    def close(self) -> None:
        self.crew.__exit__()

    def interrupt(self) -> None:
        self.interrupted = True
        if self._search:
            self._search.stop()

    @cached_property
    def scene(self) -> Scene:
        return Scene(self)

    def changed(self) -> None:
        self.__dict__.pop("scene", None)
        self.opened = ""

    def source(self, name: str) -> str | None:
        if name not in self._sources:
            self._sources[name] = read_source(name, self.job.target.source_path)
        return self._sources[name]

    def latest_events(self) -> tuple[Event, ...]:
        """Those of the last command."""
        return self.live.events(self.marks[-1].moves) if self.marks else ()

    # Forwards.

    def mark(self) -> None:
        """What follows is one command, which `undo` takes back as a whole."""
        self.live.events()
        self.marks.append(Mark(len(self.live.moves), self.selected))
        self.interrupted = False

    def advance(self, move: Move) -> Stop:
        self.changed()
        stop = self.live.advance(move)
        self.selected = last.id if (last := self.live.control.last) else MAIN
        return stop

    def run(self, move: Move) -> Stop:
        """Go on for as long as the move says, in legs. Those of one thread stop at a choice."""
        end = self.live.steps + min(move.steps, _LONGEST_RUN)
        while True:
            stop = self.advance(move._replace(steps=min(LEG, end - self.live.steps)))
            asks = self.live.choices and move.stride != Stride.ALL
            if stop != Stop.SPENT or self.live.steps >= end or self.interrupted or asks:
                return stop
            move = move._replace(picks=(), turns=())

    def begin_new_threads(self) -> None:
        """No other thread can notice a thread's first step, and taking it shows where that one stands."""
        selected, new = self.selected, [actor for actor in self.live.enabled if actor.resumes is Kind.BEGIN]
        for actor in new if len(new) <= _MOST_BEGUN else ():
            if not self.live.result:
                self.advance(Move(Stride.LINE, actor.id, 1))
        self.selected = selected

    @property
    def route_ahead(self) -> Route | None:
        route, control = self.route, self.live.control
        if route and not self.live.result and route.continues(control.turns, control.picks):
            return route if route.next_line(self.live) else None
        return None

    def follow(self, route: Route) -> Stop:
        """To its end, or to a breakpoint."""
        live, stop, breakpoints = self.live, Stop.SPENT, frozenset(self.breakpoints)
        for tail in (0 if breakpoints else _LINE_BY_LINE, 0):
            if route.steps - live.steps > tail and not (live.result or self.interrupted):
                self.mark()
            while (left := route.steps - live.steps - tail) > 0 and not (live.result or self.interrupted):
                stop = self.advance(route.stretch(live, min(left, LEG))._replace(breakpoints=breakpoints))
                if stop == Stop.BREAKPOINT:
                    return stop
            for _ in range(4 * _LINE_BY_LINE):
                if live.result or self.interrupted or not (move := route.next_line(live)):
                    return stop
                self.mark()
                stop = self.advance(move)
        return stop

    # Backwards.

    def undo(self, commands: int = 1) -> None:
        end, selected = len(self.live.moves), self.selected
        for _ in range(commands):
            mark = self.marks.pop()
            self.undone.append((self.live.moves[mark.moves : end], selected))
            end, selected = mark
        self._rewind(end, selected)

    def redo(self) -> None:
        moves, selected = self.undone.pop()
        self.mark()
        self._repeat(moves)
        self.selected = selected

    def retract(self) -> Move:
        """Take back the last move, to make it in another way."""
        move = self.live.moves[-1]
        self._rewind(len(self.live.moves) - 1, move.thread)
        return move

    def stop_before(self, step: int) -> Move:
        """Cut the last move short, and give what is left of it."""
        move, live = self.retract(), self.live
        picks = len(live.control.picks)
        if step - 1 > live.steps:
            self.advance(move._replace(steps=step - 1 - live.steps))
        return move._replace(picks=move.picks[len(live.control.picks) - picks :])

    def go_back_to(self, step: int) -> None:
        """To just after that step, even from within a long run. What came after it becomes the route."""
        live = self.live
        self.route = self.route_ahead or Route(live.schedule)
        number = max(live.move_with(step + 1), 1)
        move = live.moves[number]
        self.undone.clear()
        self.marks = [mark for mark in self.marks if mark.moves <= number]
        self._rewind(number, move.thread)
        if step > live.steps:
            self.advance(move._replace(steps=step - live.steps))
        elif self.marks[-1].moves == number:
            self.marks.pop()

    def _repeat(self, moves: Iterable[Move]) -> None:
        for move in moves:
            self.advance(move)

    def _rewind(self, moves: int, selected: str) -> None:
        self.changed()
        self.live.go_back_to(moves)
        self.selected = selected if any(actor.id == selected for actor in self.live.actors) else MAIN

    # With the explorer's help.

    def find(self) -> tuple[Execution | None, Coverage]:
        """Search for a failure that begins with the schedule so far. It becomes the route."""
        so_far, control = self.live.schedule, self.live.control
        turns, picks = control.turns[:], control.picks[:]
        self._search = search = Search(self.crew, Plan(schedules=_SCHEDULES_SEARCHED, prefix=so_far))

        def same(execution: Execution) -> object:
            return symptom(execution), Route(execution.schedule).continues(turns, picks)

        try:
            run_search(search)
            found = search.worst and shrink(
                self.session.run, search.worst, same, lambda: search.coverage.interrupted
            )
        finally:
            self._rewind(len(self.live.moves), self.selected)
        if found:
            self.route = Route(found.schedule)
            self.undone.clear()
        return found, search.coverage
