"""Gives units to a Dask `distributed` cluster.

A Dask worker runs each job in worker processes of tjvm's own, as `-j` does. So its threads really run side by
side, and a VM that crashes does not take it down. The classes travel with the job.
"""

import contextlib
import hashlib
import logging
import threading
import warnings
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import Any

lazy import distributed

from tjvm import __version__
from tjvm.explore import wire
from tjvm.explore.bundle import Bundle, bundle
from tjvm.explore.crew import Hand, Lost
from tjvm.explore.job import Job, Station, Unit
from tjvm.explore.plain import from_plain, to_plain
from tjvm.explore.witness import library_hash
from tjvm.explore.workers import Worker
from tjvm.launch.errors import LaunchError

_SECONDS_TO_CONNECT = 5
_SECONDS_KEPT_IDLE = 10


class Cluster:
    def __init__(self, address: str, warn: Callable[[str], None]) -> None:
        try:
            self.client: Any = distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except ImportError:
            raise LaunchError("a cluster needs Dask: in tjvm's clone, pip install '.[cluster]'") from None
        except (OSError, ValueError) as error:
            raise LaunchError(f"cannot reach the cluster at {address}: {error}") from None
        self._warn, self._hired = warn, 0
        self._workers: dict[str, int] = self.client.nthreads()
        self.parcel: Any = None
        if not self._workers:
            warn(f"the cluster at {address} has no workers yet, so this process searches alone for now")

    @property
    def staffed(self) -> bool:
        return bool(self._workers)

    def send(self, station: Station) -> None:
        """As the result of a task, the job can be made again if the workers that hold it are lost."""
        program = bundle(station.job.target, station.session.loaded_files(), whole_jars=True)
        job = to_plain(replace(station.repeatable_job, target=program.target))
        parcel = wire.pack([_build(), job, program.files])
        self.digest = hashlib.sha256(parcel).hexdigest()
        with warnings.catch_warnings(action="ignore"):  # that the task is large
            self.parcel = self.client.submit(bytes, parcel, key=f"tjvm-job-{self.digest}")

    def recruit(self) -> list[Hand]:
        """A hand for each thread that the cluster has gained."""
        before = self._workers
        try:
            self._workers = self.client.nthreads() if self.client.status == "running" else {}
        except OSError:
            self._workers = {}
        for address in before.keys() - self._workers.keys():
            self._warn(f"the cluster lost its worker {address}; its work will be done again")
        wanted = max(0, sum(self._workers.values()) - self._hired)
        self._hired += wanted
        return [_Remote(self) for _ in range(wanted)]

    def close(self) -> None:
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # it logs each unit cancelled
        self.client.close(timeout=_SECONDS_TO_CONNECT)


class _Remote:
    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self._dismissed = threading.Event()

    def begin(self) -> None:
        """A unit that waited for a worker to appear would hold up those after it."""
        while not self._cluster.staffed:
            if self._dismissed.wait(1):
                raise Lost("the worker was dismissed")

    def do[Answer](self, unit: Unit[Answer]) -> Answer:
        cluster, request = self._cluster, wire.pack(wire.label(unit))
        try:
            task = cluster.client.submit(perform, cluster.digest, cluster.parcel, request, pure=False)
            while cluster.staffed and not self._dismissed.is_set():
                with contextlib.suppress(TimeoutError):
                    answer: Answer = wire.from_label(wire.unpack(task.result(timeout=1)))
                    return answer
        except BaseException as error:  # Dask raises what the task raised, and cancellations of its own
            raise Lost(f"a unit failed on the cluster ({error})") from None
        raise Lost("the cluster has no workers left")

    def dismiss(self) -> None:
        self._dismissed.set()


def _build() -> str:
    """Schedules are numbered alike only by the same tjvm on the same class library."""
    return f"{__version__} {library_hash()}"


# What follows runs on the cluster.

_idle: defaultdict[str, dict[Worker, threading.Timer]] = defaultdict(dict)
_changing = threading.Lock()


def perform(digest: str, parcel: bytes, request: bytes) -> bytes:
    worker = _take_idle(digest) or _start_worker(parcel)
    answer = worker.ask(wire.unpack(request))
    with _changing:
        timer = _idle[digest][worker] = threading.Timer(_SECONDS_KEPT_IDLE, _retire, [digest, worker])
        timer.daemon = True
        timer.start()
    return wire.pack(answer)


def _take_idle(digest: str) -> Worker | None:
    with _changing:
        if not _idle[digest]:
            return None
        worker, timer = _idle[digest].popitem()
    timer.cancel()
    return worker


def _start_worker(parcel: bytes) -> Worker:
    build, plain, files = wire.unpack(parcel)
    if build != _build():
        raise LaunchError("the cluster has another version of tjvm or of its class library")
    job = from_plain(Job, plain)
    worker = Worker(replace(job, target=Bundle(job.target, files).unpack()))
    worker.begin()
    return worker


def _retire(digest: str, worker: Worker) -> None:
    with _changing:
        if _idle[digest].pop(worker, None):
            worker.dismiss()
