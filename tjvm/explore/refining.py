"""Recounts a search's schedule for a stepper, in which every access is a step.

The kernel logs the same events whichever accesses are scheduling points. So the length of the log at each
switch says where to switch again.
"""

from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tjvm.explore.outcome import schedule_so_far
from tjvm.explore.schedule import Schedule
from tjvm.explore.strategies.following import Following
from tjvm.explore.watching import records

if TYPE_CHECKING:
    from tjvm.explore.actor import Actor
    from tjvm.explore.control import Control
    from tjvm.explore.runner import Runner

_Switches = deque[tuple[int, str]]  # the length of the log, and who runs from there on


class _Noting(Following):
    def __init__(self, schedule: Schedule, switches: _Switches) -> None:
        super().__init__(schedule)
        self._switches = switches

    def choose(self, control: Control, candidates: Sequence[Actor]) -> tuple[Actor, int] | None:
        choice = super().choose(control, candidates)
        if choice and choice[0] is not control.last:
            self._switches.append((control.search.log_count, choice[0].id))
        return choice


class _Retracing(Following):
    def __init__(self, schedule: Schedule, switches: _Switches) -> None:
        super().__init__(Schedule(picks=schedule.picks))
        self._switches, self._thread = switches, ""

    def choose(self, control: Control, candidates: Sequence[Actor]) -> tuple[Actor, int] | None:
        while self._switches and self._switches[0][0] <= control.search.log_count:
            self._thread = self._switches.popleft()[1]
        for actor in control.enabled if self._switches else candidates:
            if actor.id == self._thread:
                return actor, 1
        self._thread = ""
        return (choice := super().choose(control, candidates)) and (choice[0], 1)


async def refine(runner: Runner, schedule: Schedule) -> Schedule:
    """The runner has `Options.every_access`, and the schedule was made without."""
    rig, switches = runner.rig, _Switches()
    for every_access, strategy in enumerate((_Noting(schedule, switches), _Retracing(schedule, switches))):
        await runner.begin(strategy, schedule.setup or runner.setup)
        rig.search.every_access, rig.search.logging = every_access, records.EVENTS
        await rig.turns.play(rig.control)
    return schedule_so_far(rig)
