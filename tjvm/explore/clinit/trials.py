"""The two kinds of work that hunting gives to stations: watching an order, and racing some doors."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tjvm.explore.clinit.statics import Static, values_of
from tjvm.explore.entries.clinit import DRIVER, TOGETHER
from tjvm.explore.job import Start, Station
from tjvm.explore.model import HALF_INITIALIZED, Ending, Execution, Kind, Verdict
from tjvm.explore.schedule import Schedule
from tjvm.launch.errors import LaunchError

_SCHEDULES, _SECONDS = 300, 5.0


def start(*words: str) -> Start:
    return Start("clinit", words)


class Nesting(NamedTuple):
    """The inner class's initialisation began while the outer one's was in progress."""

    outer: str
    inner: str


@dataclass(frozen=True)
class Observation:
    """Classes are in internal form."""

    nested: tuple[Nesting, ...] = ()
    locks: tuple[str, ...] = ()
    begun_under_lock: tuple[str, ...] = ()
    starts_threads: bool = False
    read_too_early: bool = False
    failure: str = ""
    deadlocked: bool = False
    statics: tuple[Static, ...] = ()


@dataclass(frozen=True)
class Observe:
    words: tuple[str, ...]
    with_statics: bool = False

    def run(self, station: Station) -> Observation:
        try:
            station.enter(start(*self.words))
            execution = station.session.run(Schedule(), record=True)
        except LaunchError as error:
            return Observation(failure=str(error))
        nested, begun = _nesting(execution)
        classes = station.session.vm.classes
        found = (
            loader.find(name) for loader in classes.loaders.built_in for name in begun if self.with_statics
        )
        return Observation(
            nested,
            tuple({event.subject: None for event in execution.events if event.kind == Kind.LOCK}),
            tuple(_begun_under_lock(execution)),
            len(execution.threads) > 1,
            any(event.detail == HALF_INITIALIZED for event in execution.events),
            _why_it_failed(execution),
            execution.verdict == Verdict.CLINIT_DEADLOCK,
            tuple(pair for klass in found if klass for pair in values_of(klass)),
        )


def _nesting(execution: Execution) -> tuple[tuple[Nesting, ...], list[str]]:
    open_by_thread: dict[str, list[str]] = {}
    nested, begun = list[Nesting](), []
    for event in execution.events:
        name, in_progress = event.subject.replace(".", "/"), open_by_thread.setdefault(event.thread, [])
        if event.kind == Kind.INITIALIZE and DRIVER not in name:
            nested += (Nesting(outer, name) for outer in in_progress)
            in_progress.append(name)
            begun.append(name)
        elif event.kind == Kind.INITIALIZED and name in in_progress:
            in_progress.remove(name)
    return tuple(nested), begun


def _begun_under_lock(execution: Execution) -> Iterator[str]:
    held: set[str] = set()
    for event in execution.events:
        method = event.call.rpartition(".")[2] if event.call.startswith("java.util.concurrent.locks.") else ""
        if event.kind == Kind.LOCK or method.startswith("lock"):
            held.add(event.receiver if method else event.subject)
        elif event.kind == Kind.UNLOCK or method == "unlock":
            held.discard(event.receiver if method else event.subject)
        elif event.kind == Kind.INITIALIZE and held:
            yield event.subject.replace(".", "/")


def _why_it_failed(execution: Execution) -> str:
    if execution.refusals:
        return execution.refusals[0]
    if execution.failure:
        cause = execution.failure.chain[-1]
        if cause.class_name == "java.lang.ClassNotFoundException":
            return f"it needs {cause.message}, which is not on the class path (add it with -cp)"
        return f"it throws {cause.class_name}" + f": {cause.message}" * bool(cause.message)
    reasons = {Ending.STEP_BOUND: "it runs past the step bound", Ending.EXITED: "it exits the VM"}
    return reasons.get(execution.ending, "")


@dataclass(frozen=True)
class Raced:
    deadlock: Execution | None


@dataclass(frozen=True)
class Race:
    doors: tuple[str, ...]

    def run(self, station: Station) -> Raced:
        try:
            station.enter(start(TOGETHER, *self.doors))
            failure = station.session.search("auto", 0, range(_SCHEDULES), _SECONDS).failure
        except LaunchError:
            return Raced(None)
        return Raced(failure if failure and failure.verdict == Verdict.CLINIT_DEADLOCK else None)
