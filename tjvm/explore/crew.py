"""The processes that share the work of a search: this one, its workers, or a cluster's.

Each is driven by a thread that takes units from one queue, so the caller's thread stays free to show progress
and to notice Ctrl-C.
"""

import math
import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Protocol, Self

from tjvm.explore.job import Job, Station, Unit
lazy from tjvm.explore.cluster import Cluster
lazy from tjvm.explore.workers import Worker

WORTH_HIRING = 1.0
"""Seconds that a search must have lasted before workers start: about what it takes to boot one."""
MOST_REPLACEMENTS = 3


class Lost(Exception):
    """A worker went away without answering."""


class Hand(Protocol):
    def begin(self) -> None:
        """Get ready for `do`, at first and after a loss."""

    def do[Answer](self, unit: Unit[Answer]) -> Answer: ...

    def dismiss(self) -> None:
        """From any thread: stop for good."""


class Crew:
    def __init__(
        self, job: Job, jobs: int = 1, cluster: str | None = None, warn: Callable[[str], None] | None = None
    ) -> None:
        """Boots this process's station. `jobs` counts this process too."""
        self.warn = warn or (lambda _message: None)
        self.cluster = None
        if cluster:
            self.cluster = Cluster(cluster, self.warn)
        try:
            self.station = Station(job)
        except BaseException:
            if self.cluster:
                self.cluster.close()
            raise
        self.size = 1
        """How many are ready for work now. Keep that many units submitted, or a few more."""
        self._jobs = jobs
        self._queue: queue.SimpleQueue[tuple[Unit[Any], Future[Any]] | None] = queue.SimpleQueue()
        self._hands: list[Hand] = []
        self._hire_at = time.monotonic() + WORTH_HIRING
        self._counting = threading.Lock()
        self._open: set[Future[Any]] = set()
        self._closed = False
        self._home_busy = threading.Lock()
        self._home = threading.Thread(target=self._work_at_home, name="tjvm station", daemon=True)
        self._home.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.dismiss_workers()
        self.recall()
        self._queue.put(None)
        self._home.join()
        self.station.close()

    @property
    def has_workers(self) -> bool:
        return bool(self._hands)

    def submit[Answer](self, unit: Unit[Answer], at_home: bool = False) -> Future[Answer]:
        self.hire()
        future: Future[Answer] = Future()
        self._open.add(future)
        future.add_done_callback(self._open.discard)
        if at_home:
            threading.Thread(
                target=self._do_at_home, args=[unit, future], name="tjvm unit", daemon=True
            ).start()
        else:
            self._queue.put((unit, future))
        return future

    def recall(self) -> None:
        """Cancel the units that are away, and cut short the one at home, which frees `station`."""
        while True:
            for future in list(self._open):
                future.cancel()
            if self._home_busy.acquire(timeout=0.005):
                return self._home_busy.release()
            self.station.session.interrupt()

    def dismiss_workers(self) -> None:
        self._closed, self._hire_at = True, math.inf
        while self._hands:
            self._hands.pop().dismiss()
        if self.cluster:
            self.cluster.close()
            self.cluster = None

    def hire(self) -> None:
        """Start the workers if it is time to, or take on those that have joined the cluster."""
        if time.monotonic() < self._hire_at:
            return
        hands: list[Hand]
        if self.cluster:
            if self.cluster.parcel is None:
                with self._home_busy:
                    self.cluster.send(self.station)
            hands, self._hire_at = self.cluster.recruit(), time.monotonic() + 1
        else:
            hands, self._hire_at = (
                [Worker(self.station.repeatable_job) for _ in range(self._jobs - 1)],
                math.inf,
            )
        self._hands += hands
        for hand in hands:
            threading.Thread(target=self._drive, args=[hand], name="tjvm worker", daemon=True).start()

    def _work_at_home(self) -> None:
        while taken := self._queue.get():
            self._do_at_home(*taken)
        self._queue.put(None)

    def _do_at_home[Answer](self, unit: Unit[Answer], future: Future[Answer]) -> None:
        with self._home_busy:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(unit.run(self.station))
                except BaseException as error:
                    future.set_exception(error)

    def _drive(self, hand: Hand) -> None:
        for _ in range(1 + MOST_REPLACEMENTS):
            try:
                hand.begin()
                return self._keep_busy(hand)
            except Lost as loss:
                if self._closed:
                    return
                self.warn(f"{loss}; its work will be done again")
        self.warn("that worker keeps failing, so the search goes on without it")

    def _keep_busy(self, hand: Hand) -> None:
        self._count(+1)
        try:
            while taken := self._queue.get():
                unit, future = taken
                try:
                    if not future.cancelled():
                        answer = hand.do(unit)
                        if future.set_running_or_notify_cancel():
                            future.set_result(answer)
                except BaseException:
                    self._queue.put(taken)
                    raise
            self._queue.put(None)  # for the next thread
        finally:
            self._count(-1)

    def _count(self, change: int) -> None:
        with self._counting:
            self.size += change
