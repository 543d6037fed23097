"""A move of a stepper, and the strategy that makes one."""

from collections.abc import Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from tjvm.classfile import flags
from tjvm.engine.frames import StackFrame
from tjvm.explore.schedule import Schedule, Turn
from tjvm.explore.strategies.base import Strategy
from tjvm.explore.strategies.following import Following
from tjvm.explore.watching import records

if TYPE_CHECKING:
    from tjvm.classes.members import JavaMethod
    from tjvm.explore.actor import Actor
    from tjvm.explore.control import Control

_LONGEST_LINE = 20_000  # instructions
_EMPTY_CONSTRUCTOR = 5  # bytes


class Stride(StrEnum):
    BYTECODE = "bytecode"  # to the application's next instruction
    LINE = "line"  # to another line of the application's, or round a loop
    RUN = "run"  # until the thread blocks, spins or ends
    ALL = "all"  # every thread: the move's turns, and then each in order of starting


class Move(NamedTuple):
    """From the same state, it always does the same."""

    stride: Stride
    thread: str
    steps: int
    """The most that it may take. With 0, a thread that is paused within a step can still finish that."""
    picks: tuple[int, ...] = ()
    breakpoints: frozenset[tuple[str, int]] = frozenset()  # each a source file and a line
    turns: tuple[Turn, ...] = ()


class Choice(NamedTuple):
    """A pick that the move had no answer to. It took the first."""

    answers: int
    step: int


class Stop(StrEnum):
    ARRIVED = "arrived"  # where the stride leads
    SPENT = "spent"  # it has taken all its steps
    STUCK = "stuck"  # the thread has blocked or ended, or the execution is over
    SPINNING = "spinning"
    BREAKPOINT = "breakpoint"


def is_paused(actor: Actor) -> bool:
    """Whether it stands within a step, as only a stepper leaves a thread."""
    return not (actor.at_point or actor.resumes or actor.ended)


class Mover(Strategy):
    def __init__(self, move: Move, control: Control) -> None:
        self.stop = Stop.STUCK
        self.choices: list[Choice] = []
        self._move, self._last_step = move, control.steps + move.steps
        self._picks, self._following = iter(move.picks), Following(Schedule(move.turns))
        self._following.begin(control)
        self._turns_given = 0
        self._states: set[int] = set()
        if move.stride != Stride.ALL:
            self._actor = next(actor for actor in control.actors if actor.id == move.thread)
            self._place = _place_of(self._actor)

    @property
    def pausing(self) -> int:
        return (
            records.AT_BREAKPOINTS
            if self._move.stride in (Stride.RUN, Stride.ALL)
            else records.AT_INSTRUCTIONS
        )

    def pick(self, control: Control, count: int) -> int:
        answer = next(self._picks, None)
        if answer is None:
            self.choices.append(Choice(count, control.search.steps))
        return answer or 0

    def choose(self, control: Control, candidates: Sequence[Actor]) -> tuple[Actor, int] | None:
        if self._turns_given and control.last and (stop := self._reason_to_stop(control, control.last)):
            self.stop = stop
            return None
        self._turns_given += 1
        actor, wanted = self._whose_turn(control, candidates)
        if is_paused(actor):
            return actor, 0
        if (steps := min(wanted, self._last_step - control.steps)) > 0:
            return actor, steps
        self.stop = Stop.SPENT
        return None

    def _reason_to_stop(self, control: Control, actor: Actor) -> Stop | None:
        if is_paused(actor):
            if self.pausing == records.AT_BREAKPOINTS:
                return Stop.BREAKPOINT
            return Stop.ARRIVED if self._has_arrived(control, actor) else None
        if self._move.stride == Stride.ALL:
            return None
        if actor.resumes or actor.ended:
            return Stop.STUCK
        is_spinning = actor.yielding and self._move.stride == Stride.RUN and self._repeats(control, actor)
        return Stop.SPINNING if is_spinning else None

    def _repeats(self, control: Control, actor: Actor) -> bool:
        """The kernel takes any loop that writes nothing for a spin. One that gets on changes its stack."""
        thread, mapping = actor.thread, control.vm.region.mapping
        stack = mapping[thread.locks : thread.sp], mapping[thread.fp : thread.stack_end]
        known = len(self._states)
        self._states.add(hash((control.search.digest, stack)))
        return len(self._states) == known

    def _has_arrived(self, control: Control, actor: Actor) -> bool:
        frame, before = _top(control, actor), self._place
        if frame.is_hidden or (self._move.stride == Stride.LINE and _is_compilers(frame.java_method)):
            return False
        self._place = place = frame.address, frame.method, frame.line, frame.bci
        if self._move.stride == Stride.BYTECODE or not before or self._turns_given > _LONGEST_LINE:
            return True
        return place[:3] != before[:3] or place[3] < before[3]

    def _whose_turn(self, control: Control, candidates: Sequence[Actor]) -> tuple[Actor, int]:
        if self._move.stride != Stride.ALL:
            return self._actor, self._move.steps
        if control.last and is_paused(control.last):
            return control.last, 0
        choice = self._following.choose(control, candidates)
        assert choice
        return choice


def _place_of(actor: Actor) -> tuple[int, int, int, int] | None:
    """The innermost frame of the application's: its address, method, line and instruction."""
    frame = next((each for each in actor.thread.frames() if each.mode == records.APPLICATION), None)
    return (frame.address, frame.method, frame.line, frame.bci) if frame else None


def _is_compilers(method: JavaMethod) -> bool:
    """A bridge, or a constructor that only calls its superclass's. Neither has a line of its own."""
    if method.name == "<init>":
        return bool(method.info.code and len(method.info.code.bytecode) == _EMPTY_CONSTRUCTOR)
    return bool(method.flags & flags.BRIDGE)


def _top(control: Control, actor: Actor) -> StackFrame:
    return StackFrame(control.vm.classes, actor.thread.fp)
