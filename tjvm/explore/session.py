"""A session: one booted VM on which a program is run again and again, from synchronous code."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Self

from tjvm.explore.model import Batch, Execution
from tjvm.explore.options import Options
from tjvm.explore.schedule import Schedule, Setup
from tjvm.explore.strategies.base import Strategy
from tjvm.launch.target import Target

if TYPE_CHECKING:
    from tjvm.explore.live import Live
    from tjvm.threads.runtime import Runtime
    from tjvm.threads.thread import JavaThread

Entry = Callable[["JavaThread"], Awaitable[None]]
"""Readies the first thread, ending in `prepare_call` as `boot.prepare_main` does. Whatever Java code it calls
runs once, unwatched, before the snapshot."""


class Session:
    """Its Trio loop has an operating-system thread to itself, so it may be used under any event loop or none.
    Between calls nothing runs, and `vm` may be read: it stands as the last execution left it."""

    vm: Runtime
    setup: Setup  # what it has learnt so far

    def __init__(self, target: Target, options: Options | None = None, entry: Entry | None = None) -> None:
        """Boots, with assertions on. The default entry is the target's main method. Raises LaunchError."""
        raise NotImplementedError

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        raise NotImplementedError

    def enter(self, entry: Entry) -> None:
        """Turn to another program on the same class path. What is loaded and linked stays so."""
        raise NotImplementedError

    def search(
        self,
        strategy: str,
        seed: int,
        numbers: range,
        seconds: float | None = None,
        prefix: Schedule | None = None,
    ) -> Batch:
        """Run the schedules with these numbers, each beginning with `prefix`, until one fails or time is up."""
        raise NotImplementedError

    def run(self, schedule: Schedule, *, record: bool = False) -> Execution:
        """Run one schedule, under its own setup. Changing the setup costs a warm-up."""
        raise NotImplementedError

    def repeat(
        self, strategy: Strategy, go_on: Callable[[Execution], bool], seconds: float | None = None
    ) -> None:
        """Run executions while `go_on` says so. The session learns between them, and `setup` is then replaced."""
        raise NotImplementedError

    def interrupt(self) -> None:
        """From any thread or a signal handler: end the call in progress, as if its time were up."""
        raise NotImplementedError

    def live(self, prefix: Schedule | None = None) -> Live:
        """An execution to be advanced by hand, stopped after `prefix`. Other calls may come in between."""
        raise NotImplementedError

    def loaded_files(self) -> dict[str, bytes]:
        """The class files and resources read from the class path in any execution, by their paths within it."""
        raise NotImplementedError
