"""An execution that is advanced by hand, and taken back by replaying its moves from a checkpoint."""

import bisect
import time
from typing import TYPE_CHECKING

from tjvm.explore.breakpoints import Breakpoints
from tjvm.explore.checkpoints import Checkpoints
from tjvm.explore.model import Event, Execution, Kind, ThreadState
from tjvm.explore.moves import Choice, Move, Mover, Stop, Stride, is_paused
from tjvm.explore.outcome import execution_of, schedule_so_far, thread_states
from tjvm.explore.recording import Recording
from tjvm.explore.schedule import Schedule, Setup
from tjvm.explore.strategies.base import Strategy

if TYPE_CHECKING:
    from tjvm.explore.actor import Actor
    from tjvm.explore.control import Control
    from tjvm.explore.session import Session

_EVENTS_KEPT = 150
_FLEETING = (Kind.INITIALIZE, Kind.UNPARK, Kind.INTERRUPT, Kind.YIELD)
_LONGEST_MOVE = 10.0  # seconds
_REHEARSALS, _SECONDS_OF_REHEARSAL = 8, 1.5


class Live:
    """The session needs `Options.every_access`. Between moves, read whatever you like from its VM."""

    def __init__(self, session: Session, setup: Setup | None = None) -> None:
        self._session, self._rig = session, session.runner.rig
        self._setup = setup or session.setup
        self.moves: list[Move] = []
        self.choices: list[Choice] = []
        """Those that the last move came to without an answer."""
        self.result: Execution | None = None
        """Once the execution is over. It has only the latest events."""
        self._steps_after: list[int] = []  # each move
        # By the number of moves made. Objects are numbered as they are first asked about, so to show the same
        # names after going back, what was seen is kept rather than worked out again.
        self._seen: dict[int, Recording] = {}
        self._checkpoints, self._breakpoints = Checkpoints(self._rig), Breakpoints(session.vm)
        session.call(self._begin)

    @property
    def control(self) -> Control:
        return self._rig.control

    @property
    def actors(self) -> list[Actor]:
        return self.control.actors

    @property
    def enabled(self) -> list[Actor]:
        return [] if self.result else list(self.control.enabled)

    @property
    def steps(self) -> int:
        return self.control.steps

    @property
    def schedule(self) -> Schedule:
        """The choices so far: a prefix for a search, or a witness's."""
        return schedule_so_far(self._rig)

    @property
    def output(self) -> str:
        return self._rig.sandbox.stdout.decode(errors="replace")

    @property
    def recording(self) -> Recording:
        recording = self._rig.recording
        assert recording
        if len(self.moves) not in self._seen:
            recording.catch_up(self.control)
            recording.names.look_at_statics()
            self._seen[len(self.moves)] = recording
        return recording

    def events(self, since: int = 0) -> tuple[Event, ...]:
        """The latest. `since` is a number of moves, after which they were last asked for."""
        now, then = self.recording, self._seen.get(since)
        return tuple(now.events[max(then.dropped + len(then.events) - now.dropped, 0) if then else 0 :])

    def threads(self) -> tuple[ThreadState, ...]:
        self.events()
        return thread_states(self._rig)

    def move_with(self, step: int) -> int:
        """The index of the move in which that step was begun."""
        return bisect.bisect_left(self._steps_after, step)

    def advance(self, move: Move) -> Stop:
        """Its thread must be enabled."""
        last = self.control.last
        if last and last.id != move.thread and is_paused(last):
            self._settle(last)
        return self._advance(move)

    def _settle(self, actor: Actor) -> None:
        """Others are about to overtake a thread that is paused within a step, which a schedule cannot say.

        That makes no difference, unless the step ends at a point that they may take away, as by initialising
        a class. Then the thread has to finish it now."""
        self._advance(Move(Stride.RUN, actor.id, 0))
        if self.result or self.choices or not actor.at_point or actor.pending.kind not in _FLEETING:
            self.go_back_to(len(self.moves) - 1)
        self.events()

    def _advance(self, move: Move) -> Stop:
        if recording := self._seen.get(len(self.moves)):
            self._rig.recording = recording.copy()
        mover = self._session.call(lambda: self._make(move), _LONGEST_MOVE)
        self.choices = mover.choices
        self._look_at_ending()
        return mover.stop

    def go_back_to(self, moves: int) -> None:
        """To where it stood after so many. This is also the way back after any other use of the session."""
        for later in range(moves + 1, len(self.moves) + 1):
            self._seen.pop(later, None)
        self._session.call(lambda: self._replay(self.moves[:moves]))
        self._rig.recording, self.choices = self._seen.get(moves, self._rig.recording), []
        self._look_at_ending()

    def recorded(self, schedule: Schedule | None = None) -> Execution:
        """The schedule so far, or another, run to its end with every event."""
        try:
            return self._session.run(schedule or self.schedule, record=True)
        finally:
            self.go_back_to(len(self.moves))

    def _look_at_ending(self) -> None:
        rig = self._rig
        self.result = execution_of(rig, list(rig.races.found())) if rig.control.ending else None

    async def _begin(self) -> None:
        await self._session.runner.begin(Strategy(), self._setup, record=True)
        assert self._rig.recording
        self._rig.recording.kept = _EVENTS_KEPT
        self.control.enabled = self.actors[:]

    async def _replay(self, moves: list[Move]) -> None:
        made = await self._checkpoints.restore(len(moves))
        if not made:
            await self._begin()
        del self.moves[made:], self._steps_after[made:]
        for move in moves[made:]:
            await self._make(move)

    async def _make(self, move: Move) -> Mover:
        rig, began = self._rig, time.thread_time()
        rig.control.strategy = mover = Mover(move, rig.control)
        rig.search.pausing = mover.pausing
        with self._breakpoints.at(move.breakpoints):
            await rig.turns.play(rig.control)
        self.moves.append(move)
        self._steps_after.append(rig.control.steps)
        self._checkpoints.consider(len(self.moves), time.thread_time() - began)
        return mover


def rehearse(session: Session, setup: Setup | None = None) -> Setup:
    """A few runs teach the session what to load and link beforehand, so that no move has to wait for it."""
    deadline, known = time.monotonic() + _SECONDS_OF_REHEARSAL, Schedule(setup=setup)
    for number in range(_REHEARSALS):
        if (left := deadline - time.monotonic()) <= 0:
            break
        session.search("random", 0, range(number, number + 1), left, known)
        known = Schedule()
    return session.setup
