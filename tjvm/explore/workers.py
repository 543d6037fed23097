"""A worker process, and the handle by which its parent gives it units.

They speak msgpack over a pair of pipes: first the job, answered when the VM has booted, then one unit and one
answer at a time. Every answer is `[True, value]` or `[False, why not]`.
"""

import contextlib
import os
import select
import signal
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any

from tjvm.explore import wire
from tjvm.explore.crew import Lost
from tjvm.explore.job import Job, Station, Unit
from tjvm.explore.plain import from_plain, to_plain

# The folder that the user is in may hold any Python file, so it must not be on the worker's path.
_PROGRAM = f"import sys; sys.path.append(sys.argv[1]); from {__name__} import serve; serve()"


class Worker:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._process: subprocess.Popen[bytes] | None = None
        self._dismissed = False
        self._starting = threading.Lock()

    def begin(self) -> None:
        with self._starting:
            if self._dismissed:
                raise Lost("the worker was dismissed")
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _PROGRAM, Path(__file__).parents[2]],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                process_group=0,  # Ctrl-C is for the parent alone
            )
        assert self._process.stdout
        self._answers = wire.messages(self._process.stdout.raw)  # type: ignore[attr-defined]
        self.ask(to_plain(self._job))

    def do[Answer](self, unit: Unit[Answer]) -> Answer:
        answer: Answer = wire.from_label(self.ask(wire.label(unit)))
        return answer

    def ask(self, request: Any) -> Any:
        process = self._process
        assert process and process.stdin
        with contextlib.suppress(OSError, ValueError):  # its end of the pipe is closed, or ours
            process.stdin.write(wire.pack(request))
            process.stdin.flush()
        succeeded, value = next(self._answers, (False, None))
        if succeeded:
            return value
        process.kill()
        with contextlib.suppress(OSError), process:
            pass  # closes the pipes and waits
        raise Lost(f"worker {process.pid} {f'failed ({value})' if value else _how_it_ended(process.wait())}")

    def dismiss(self) -> None:
        with self._starting:
            self._dismissed = True
        if self._process:
            self._process.kill()
            self._process.wait()


def _how_it_ended(status: int) -> str:
    return f"died ({signal.strsignal(-status)})" if status < 0 else f"ended with status {status}"


def serve() -> None:
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a stray print must not be taken for an answer
    threading.Thread(target=_end_with_parent, daemon=True).start()
    station = None
    answer: list[Any]
    for request in wire.messages(os.fdopen(0, "rb", buffering=0)):
        try:
            if station is None:
                station, answer = Station(from_plain(Job, request)), [True, None]
            else:
                answer = [True, wire.label(wire.from_label(request).run(station))]
        except Exception as error:
            answer = [False, f"{type(error).__name__}: {error}"]
        try:
            answers.write(wire.pack(answer))
            answers.flush()
        except BrokenPipeError:
            break
    os._exit(0)


def _end_with_parent() -> None:
    """However the parent ends, the system closes its end of the pipe."""
    watcher = select.poll()
    watcher.register(0, select.POLLHUP)
    watcher.poll()
    os._exit(0)
