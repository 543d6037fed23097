"""An execution that is advanced by hand. It needs a session with `Options.every_access`."""

from __future__ import annotations

from collections.abc import Collection
from enum import StrEnum
from typing import TYPE_CHECKING

from tjvm.explore.model import Event, Execution, ThreadState
from tjvm.explore.schedule import Schedule

if TYPE_CHECKING:
    from tjvm.explore.actor import Actor


class Stride(StrEnum):
    POINT = "point"  # one step: to just before the next scheduling point
    LINE = "line"  # to another line of the application's
    BYTECODE = "bytecode"  # to the application's next instruction
    RUN = "run"  # until the thread blocks, yields, ends or reaches a breakpoint


class Live:
    """Between moves, read whatever you like from `Session.vm` and from each actor's `thread`."""

    actors: list[Actor]
    """Every thread so far, with its `id`, `name`, `thread`, `ended` and `pending` operation."""
    enabled: list[Actor]
    moves: int
    """How many moves have been made."""
    result: Execution | None
    """Set, and recorded, once the execution is over."""
    schedule: Schedule
    """The choices so far: a prefix for `Session.search`, or a witness."""
    output: str

    def advance(
        self, thread: str, stride: Stride, picks: tuple[int, ...] = (), breakpoints: Collection[int] = ()
    ) -> None:
        """Make a move. `picks` answer its choices, 0 by default. A breakpoint is `method.code` plus an index."""
        raise NotImplementedError

    def offered(self) -> list[int]:
        """For each choice in the last move, how many answers there were. Go back to answer differently."""
        raise NotImplementedError

    def go_back(self, moves: int = 1) -> None:
        raise NotImplementedError

    def events(self, last: int = 200) -> tuple[Event, ...]:
        raise NotImplementedError

    def threads(self) -> tuple[ThreadState, ...]:
        raise NotImplementedError
