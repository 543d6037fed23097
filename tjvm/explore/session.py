"""A session: one booted VM on which a program is run again and again, from synchronous code."""

import contextlib
import math
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from typing import Any, Self

import trio

from tjvm.explore.model import Batch, Execution
from tjvm.explore.options import Options
from tjvm.explore.rig import Errand, Rig
from tjvm.explore.runner import Runner
from tjvm.explore.schedule import Schedule, Setup
from tjvm.explore.strategies.base import Strategy
from tjvm.launch.errors import LaunchError
from tjvm.launch.target import Target
from tjvm.vm.boot import launch

Entry = Errand
"""Readies the first thread, ending in `prepare_call` as `boot.prepare_main` does. Whatever Java code it calls
runs once, unwatched, before the snapshot."""

_Request = tuple[Callable[[], Awaitable[Any]], Future[Any]]


class Session:
    """Its Trio loop has an operating-system thread to itself, so it may be used under any event loop or none.
    Between calls nothing runs, and `vm` may be read: it stands as the last execution left it."""

    def __init__(self, target: Target, options: Options | None = None, entry: Entry | None = None) -> None:
        """Boots, with assertions on. The default entry is the target's main method. Raises LaunchError."""
        self.runner = Runner(Rig(target, options or Options()))
        self.vm = self.runner.rig.vm
        self._send, self._requests = trio.open_memory_channel[_Request](math.inf)
        self._started: Future[trio.lowlevel.TrioToken] = Future()
        self._pending: Future[Any] = self._started
        self._thread = threading.Thread(target=self._loop, name="tjvm session", daemon=True)
        self._thread.start()
        try:
            self.call(lambda: self.runner.warmup.boot(entry or launch))
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.runner.stop()
        self._soon(lambda: self.vm.halt(0))
        self._thread.join()
        self.vm.cleanup.close()

    @property
    def setup(self) -> Setup:
        """What it has learnt so far."""
        return self.runner.setup

    @property
    def input(self) -> bytes | None:
        """The standard input, once the program has asked for any."""
        return self.runner.rig.sandbox.input

    def enter(self, entry: Entry) -> None:
        """Turn to another program on the same class path. What is loaded and linked stays so."""
        self.call(lambda: self.runner.enter(entry))

    def search(
        self,
        strategy: str,
        seed: int,
        numbers: range,
        seconds: float | None = None,
        prefix: Schedule | None = None,
    ) -> Batch:
        """Run these schedules, each beginning with `prefix`, until one fails or time is up."""
        return self.call(lambda: self.runner.search(strategy, seed, numbers, prefix or Schedule()), seconds)

    def run(self, schedule: Schedule, *, record: bool = False) -> Execution:
        """Run one schedule, under its own setup. Changing the setup costs a warm-up."""
        return self.call(lambda: self.runner.run(schedule, record))

    def repeat(
        self,
        strategy: Strategy,
        go_on: Callable[[Execution], bool],
        setup: Setup,
        seconds: float | None = None,
    ) -> None:
        """Run executions under this setup while `go_on` says so. `self.setup` adds what they teach."""
        self.call(lambda: self.runner.repeat(strategy, go_on, setup), seconds)

    def interrupt(self) -> None:
        """From any thread or a signal handler: end the call in progress, as if its time were up."""
        self.runner.stop()
        self._soon(self.runner.rig.turns.offer_turn)  # every thread may be waiting for the system

    def loaded_files(self) -> dict[str, bytes]:
        """The class files and resources read from the class path so far, by their paths within it."""
        return self.runner.rig.reads.files()

    def call[Result](self, work: Callable[[], Awaitable[Result]], seconds: float | None = None) -> Result:
        """Do something in the session's loop, and interrupt it after so many seconds."""
        answer: Future[Result] = Future()
        self._pending, self.runner.is_stopping = answer, False
        if not self._soon(lambda: self._send.send_nowait((work, answer))):
            raise LaunchError("the VM has stopped")
        try:
            with contextlib.suppress(TimeoutError):
                answer.exception(seconds and min(seconds, threading.TIMEOUT_MAX))
        finally:
            if not answer.done():
                self.interrupt()
        return answer.result()

    def _soon(self, action: Callable[[], object]) -> bool:
        with contextlib.suppress(trio.RunFinishedError):
            self._started.result().run_sync_soon(action)
            return True
        return False

    def _loop(self) -> None:
        try:
            trio.run(self._serve)
            said = self.runner.rig.sandbox.stderr.decode(errors="replace").strip()
            error: BaseException = LaunchError(said or "the VM exited before the program began")
        except BaseExceptionGroup as group:
            error = group.exceptions[0]
        if not self._pending.done():
            self._pending.set_exception(error)

    async def _serve(self) -> None:
        async with trio.open_nursery() as self.vm.nursery:
            self._started.set_result(trio.lowlevel.current_trio_token())
            try:
                async for work, answer in self._requests:
                    try:
                        answer.set_result(await work())
                    except Exception as error:
                        answer.set_exception(error)
            finally:
                self.vm.halted = True
