"""What to search, as plain data, and the station on which work for it is done."""

import importlib
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple, Protocol

from tjvm.explore.options import Options
from tjvm.launch.errors import LaunchError
from tjvm.launch.target import Target
lazy from tjvm.explore.session import Session

if TYPE_CHECKING:
    from tjvm.explore.session import Entry


class Start(NamedTuple):
    """How the first thread begins: in the target's main method, or else as the function `entry(words)` of the
    module `tjvm.explore.entries.<kind>` says."""

    kind: str = "main"
    words: tuple[str, ...] = ()

    def entry(self) -> Entry | None:
        if self.kind == "main":
            return None
        try:
            module = importlib.import_module(f"{__package__}.entries.{self.kind}")
        except ModuleNotFoundError:
            raise LaunchError(f"this tjvm cannot start a program of the kind {self.kind!r}") from None
        entry: Entry = module.entry(self.words)
        return entry


@dataclass(frozen=True)
class Job:
    target: Target
    options: Options = field(default_factory=Options)
    start: Start = field(default_factory=Start)


class Station:
    """A session for a job. Every process that takes part in a search has one."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.session = Session(job.target, job.options, job.start.entry())

    @property
    def repeatable_job(self) -> Job:
        """The job with the input that the program has read here, for another process."""
        return replace(self.job, options=replace(self.job.options, stdin=self.session.input or b""))

    def enter(self, start: Start) -> None:
        """Turn to another program on the same class path, unless it is the present one."""
        if start != self.job.start:
            entry = start.entry()
            assert entry, "only a new station can go back to the main method"
            self.session.enter(entry)
            self.job = Job(self.job.target, self.job.options, start)

    def close(self) -> None:
        self.session.close()


class Unit[Answer](Protocol):
    """A piece of work that any station of the job can do, and do again if its answer is lost.

    Both it and its answer are dataclasses or named tuples of `tjvm.explore` that `plain.py` can carry."""

    def run(self, station: Station) -> Answer: ...
