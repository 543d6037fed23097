"""The program that a carrier runs. It knows no classes: it runs a thread until it traps, and says so."""

import contextlib
import ctypes
import signal
import socket
import sys
import time

from tjvm.engine.jit.attachment import Attachment
from tjvm.engine.jit.records import JIT_STATE, JitState
from tjvm.engine.kernel import Kernel
from tjvm.engine.records import LAP, SLICE, Context
from tjvm.heap.region import Region
from tjvm.linux import libc
from tjvm.threads.carriers.channel import Answer, Channel
from tjvm.threads.carriers.errors import REFUSED
from tjvm.threads.carriers.files import MappedFiles

_PR_SET_PDEATHSIG = 1


def serve(region: Region, channel: Channel) -> None:
    kernel, files = Kernel(region.base), MappedFiles(region)
    attachment, jit = Attachment(region, kernel), JitState(region, JIT_STATE)

    def carry(thread: Context) -> Answer:
        began, refills, retries = time.thread_time(), thread.tlab_refills, thread.allocation_retries
        while True:
            thread.budget = LAP
            trap = attachment.interpreter()(thread.address)
            if trap != SLICE or not thread.stay:
                break
        seconds = time.thread_time() - began
        return Answer(trap, seconds, thread.tlab_refills - refills, thread.allocation_retries - retries)

    channel.send(kernel.source_key)
    while True:
        address, mapped = channel.receive()
        try:
            if mapped is not None:
                files.update(mapped)
        except OSError:
            channel.send(Answer(REFUSED, 0.0, 0, 0))
        else:
            channel.send(carry(Context(region, address)))
        jit.spare_until = 0  # so that compiled code at home stops to hear the answer


def main() -> None:
    # If the first process has died before this call, its end of the socket is closed already.
    libc.prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
    region, connection = map(int, sys.argv[1:])
    with contextlib.suppress(EOFError, ConnectionError):
        serve(Region(region), Channel(socket.socket(fileno=connection)))


if __name__ == "__main__":
    main()
