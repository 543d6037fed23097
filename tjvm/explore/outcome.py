"""What an execution came to, as the model describes it."""

from collections.abc import Sequence

from tjvm.explore.model import Event, Execution, Kind, Race, ThreadState, Verdict
from tjvm.explore.portraits import frame_at, thread_state
from tjvm.explore.races import RawRace
from tjvm.explore.rig import Rig
from tjvm.explore.schedule import Schedule, Turn
from tjvm.explore.watching.records import Access


def schedule_so_far(rig: Rig) -> Schedule:
    control = rig.control
    turns = tuple(map(Turn._make, control.turns))
    return Schedule(turns, tuple(control.picks), control.setup, control.solo_steps)


def verdict_of(rig: Rig, races: Sequence[RawRace]) -> Verdict:
    is_race = races and rig.options.races and rig.control.verdict is Verdict.OK
    return Verdict.DATA_RACE if is_race else rig.control.verdict


def thread_states(rig: Rig) -> tuple[ThreadState, ...]:
    """The execution must be recording."""
    assert rig.recording
    control, names = rig.control, rig.recording.names
    return tuple(thread_state(actor, control.by_thread, names) for actor in control.actors)


def execution_of(rig: Rig, races: Sequence[RawRace]) -> Execution:
    control, recording, sandbox = rig.control, rig.recording, rig.sandbox
    assert control.ending
    if recording:
        recording.catch_up(control)
    return Execution(
        verdict_of(rig, races),
        control.ending,
        schedule_so_far(rig),
        control.steps,
        sandbox.stdout.decode(errors="replace"),
        sandbox.stderr.decode(errors="replace"),
        control.exit_status,
        control.failure,
        tuple(Race(name, _side(rig, earlier), _side(rig, later)) for name, earlier, later in races),
        control.strategy.diverged_at,
        control.cycle_start,
        tuple(sandbox.refusals),
        tuple(recording.events) if recording else (),
        recording.dropped if recording else 0,
        thread_states(rig) if recording else (),
    )


def _side(rig: Rig, access: Access) -> Event:
    if rig.recording and (event := rig.recording.racing.get(access.entry)):
        return event
    method, kind = rig.vm.classes.method_at(access.method), Kind.WRITE if access.writes else Kind.READ
    return Event(0, rig.control.actors[access.number].id, kind, frame_at(method, access.pc - method.code))
