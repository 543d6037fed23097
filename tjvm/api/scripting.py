"""Drive a program through exactly the schedule that a test has in mind."""

from collections.abc import Callable, Iterable
from typing import Literal, Self

from tjvm.api.program import Program, as_bytes, target_of
from tjvm.api.result import Result
from tjvm.explore.job import Job, Station
from tjvm.explore.live import Live
from tjvm.explore.model import Event, Frame, ThreadState
from tjvm.explore.moves import Move, Stride
from tjvm.explore.options import Options
from tjvm.explore.report.case import location, own_frame
from tjvm.explore.schedule import UNTIL_BLOCKED
from tjvm.explore.search import Coverage
from tjvm.explore.witness import Witness

_MOST_MOVES = 20_000


class ScriptError(Exception):
    """The program cannot do what the script asks. The message says what each thread is doing instead."""


class Script:
    """A program that stands still except when one of its threads, by name, is told to run."""

    def __init__(
        self,
        program: Program,
        *,
        races: bool = True,
        memory: Literal["sc", "weak"] = "sc",
        stdin: str | bytes = b"",
        allow: Iterable[str] = (),
    ) -> None:
        options = Options(races, memory, every_access=True, stdin=as_bytes(stdin), allow=frozenset(allow))
        self._station = Station(Job(target_of(program), options))
        self._live = Live(self._station.session)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._station.close()

    @property
    def output(self) -> str:
        return self._live.output

    @property
    def threads(self) -> tuple[ThreadState, ...]:
        return self._live.threads()

    def thread(self, name: str) -> ThreadState:
        """Of several with one name, the first that has not ended."""
        named = sorted((each for each in self.threads if each.name == name), key=lambda each: each.ended)
        if not named:
            raise self._error(f"no thread named {name!r} has been started")
        return named[0]

    def run(self, thread: str) -> ThreadState:
        """Run a thread until it blocks, sleeps, spins or ends."""
        return self._move(self.thread(thread).id, Stride.RUN, "run")

    def run_into(self, thread: str, method: str) -> ThreadState:
        """Run a thread until it is next in a method of the program's, named as in "Config.<clinit>"."""

        def inside(state: ThreadState) -> bool:
            frame = own_frame(state.stack)
            return frame is not None and _is_named(frame, method)

        return self._run_until(thread, Stride.BYTECODE, inside, f"get into {method}")

    def run_to(self, thread: str, line: int, file: str | None = None) -> ThreadState:
        """Run a thread until it is next about to begin a source line."""

        def there(state: ThreadState) -> bool:
            frame = own_frame(state.stack)
            return frame is not None and frame.line == line and file in (None, frame.file)

        return self._run_until(thread, Stride.LINE, there, f"get to line {line}")

    def run_past(self, thread: str, wanted: Callable[[Event], bool]) -> ThreadState:
        """Run a thread until it has done something for which `wanted` is true, such as a read of a field."""

        def done(_state: ThreadState) -> bool:
            return any(map(wanted, self._live.events(since=len(self._live.moves) - 1)))

        return self._run_until(thread, Stride.RUN, done, "do what was asked", steps=1)

    def finish(self) -> Result:
        """Let the threads take turns, each until it blocks, to the end of the program or its failure."""
        execution = self._live.recorded()
        coverage = Coverage(schedules=1, steps=execution.steps)
        return Result(coverage, Witness.of(self._station, execution))

    def _run_until(
        self,
        name: str,
        stride: Stride,
        arrived: Callable[[ThreadState], bool],
        goal: str,
        steps: int = UNTIL_BLOCKED,
    ) -> ThreadState:
        thread = self.thread(name).id
        for _ in range(_MOST_MOVES):
            if arrived(state := self._move(thread, stride, goal, steps)):
                return state
        raise self._error(f"{name!r} did not {goal} in {_MOST_MOVES:,} moves")

    def _move(self, thread: str, stride: Stride, goal: str, steps: int = UNTIL_BLOCKED) -> ThreadState:
        live = self._live
        if live.result or all(actor.id != thread for actor in live.enabled):
            name = next(each.name for each in self.threads if each.id == thread)
            over = f": the run is over, with the verdict {live.result.verdict}" if live.result else ""
            raise self._error(f"{name!r} cannot {goal}{over}")
        live.advance(Move(stride, thread, steps))
        return next(each for each in self.threads if each.id == thread)

    def _error(self, message: str) -> ScriptError:
        return ScriptError("\n  ".join([message, *map(_doing, self.threads)]))


def _is_named(frame: Frame, method: str) -> bool:
    """Packages and outer classes may be left out."""
    return f".{frame.class_name}.{frame.method}".replace("$", ".").endswith(f".{method}".replace("$", "."))


def _doing(state: ThreadState) -> str:
    frame, wait = own_frame(state.stack), state.wait
    doing = "has ended" if state.ended else f"waits ({wait.kind} {wait.subject})" if wait else "can run"
    return f"{state.name!r} {doing}{f' at {location(frame)}' if frame else ''}"
