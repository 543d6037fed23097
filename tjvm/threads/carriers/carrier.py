"""One carrier, as the first process sees it."""

import os
import signal
import socket
import subprocess
import sys
from typing import TYPE_CHECKING, Any

from tjvm.threads.carriers.channel import Answer, Channel
from tjvm.threads.carriers.errors import CarrierLost

if TYPE_CHECKING:
    from tjvm.heap.region import Region
    from tjvm.threads.carriers.files import SharedFiles
    from tjvm.threads.thread import JavaThread

# A terminal or a service manager sends these to every process of the job. They are the program's to handle.
_NOT_FOR_CARRIERS = {
    signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM, signal.SIGUSR1, signal.SIGUSR2,
}  # fmt: skip


class Carrier:
    def __init__(self, region: Region, files: SharedFiles) -> None:
        self.ready = False
        self.thread: JavaThread | None = None
        self.running = False  # it owes an answer; with a thread and not running, it is paused
        self.trips = self.tlab_refills = self.allocation_retries = 0
        self.seconds = 0.0
        self.trip_seconds = 0.0
        self._files, self._files_version = files, 0
        ours, theirs = socket.socketpair()
        self._channel = Channel(ours)
        descriptors = region.descriptor, theirs.fileno()
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, _NOT_FOR_CARRIERS)  # the child keeps the mask
        try:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", f"{__package__}.process", *map(str, descriptors)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=descriptors,
                env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            )
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
            theirs.close()

    def fileno(self) -> int:
        return self._channel.connection.fileno()

    def take(self, thread: JavaThread) -> None:
        self.thread, self.trip_seconds = thread, 0.0
        self.trips += 1
        self.go_on()

    def go_on(self) -> None:
        assert self.thread
        files = self._files
        changed, self._files_version = files.version != self._files_version, files.version
        self.thread.stay = self.running = True
        try:
            self._channel.send((self.thread.address, files.by_address if changed else None))
        except ConnectionError:
            raise self._lost() from None

    def receive(self) -> Any:
        try:
            return self._channel.receive()
        except EOFError, ConnectionError:
            raise self._lost() from None

    def await_trap(self) -> int:
        answer = Answer(*self.receive())
        assert self.thread
        self.thread.stay = self.running = False
        self.thread.time_run += int(answer.seconds * 1e9)
        self.seconds += answer.seconds
        self.trip_seconds += answer.seconds
        self.tlab_refills += answer.tlab_refills
        self.allocation_retries += answer.allocation_retries
        return answer.trap

    def _lost(self) -> CarrierLost:
        status = self.process.wait()
        fate = f"got signal {-status} ({signal.strsignal(-status)})" if status < 0 else f"ended with {status}"
        return CarrierLost(f"carrier process {self.process.pid} {fate}, so the program cannot go on")

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        self._channel.connection.close()
