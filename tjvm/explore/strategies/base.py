"""What a strategy is asked, and what it may look at."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from tjvm.explore.model import Kind

if TYPE_CHECKING:
    from tjvm.explore.actor import Actor
    from tjvm.explore.control import Control


class Operation(NamedTuple):
    kind: Kind
    location: int
    """The address of the variable, monitor, class state or thread, or 0 for none. Schedules with the same
    setup and the same beginning agree on it, until a collection moves objects (`Control.collections`)."""
    writes: bool
    """Two operations on one location commute unless one of them writes."""


class Strategy:
    follows_steps = False
    """Whether the strategy reads the log, to see what each step did."""
    pause_at: int | None = None
    """A step before `repeats_until`, after which `choose` must give None so that a copy can be taken."""
    diverged_at: int | None = None
    """If it follows a schedule: the first turn that could not be taken as it was given."""

    def repeats_until(self) -> int:
        """For `Session.repeat`: for how many steps the next execution is the same as the last."""
        return 0

    def begin(self, control: Control) -> None:
        """A new execution is about to start."""

    def choose(self, control: Control, candidates: Sequence[Actor]) -> tuple[Actor, int] | None:
        """Who runs next, and for at most how many steps. None abandons the execution.

        The candidates are `control.enabled`, in order of starting, without those that have yielded to the
        others. The strategy is asked again as soon as the thread blocks, ends, yields or enables another."""
        raise NotImplementedError

    def pick(self, control: Control, count: int) -> int:
        """One of `count` waiters, oldest first, or one of `count` values, newest first."""
        return 0
