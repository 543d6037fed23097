"""Every choice that the VM makes is a strategy's. These two serve `tjvm run`."""

import os
import random
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from tjvm.threads.thread import JavaThread


class Clock(Protocol):
    """In nanoseconds."""

    is_virtual: bool

    def now(self) -> int:
        """Always above 0, and never going back."""

    def since_epoch(self) -> int: ...

    def skip_to(self, moment: int) -> None: ...


class RealClock:
    is_virtual = False
    now = staticmethod(time.monotonic_ns)
    since_epoch = staticmethod(time.time_ns)

    def skip_to(self, moment: int) -> None:
        """Real time has to be waited for."""


class VirtualClock:
    """Time passes when it is read, and jumps ahead when every thread is waiting for it."""

    is_virtual = True
    EPOCH = 1_735_689_600 * 10**9  # the start of 2025
    TICK = 10_000

    def __init__(self) -> None:
        self.time = 10**9

    def now(self) -> int:
        self.time += self.TICK
        return self.time

    def since_epoch(self) -> int:
        return self.EPOCH + self.now()

    def skip_to(self, moment: int) -> None:
        self.time = max(self.time, moment)


class Strategy(Protocol):
    clock: Clock
    processors: int  # what the program is told that it has

    def choose(self, threads: Sequence[JavaThread]) -> int:
        """The index of the one that runs next, is notified or gets a monitor. They come oldest first."""

    def time_slice(self) -> int:
        """In calls and jumps."""

    def entropy(self, size: int) -> bytes: ...


class FreeRunning:
    def __init__(self) -> None:
        self.clock: Clock = RealClock()
        self.processors = len(os.sched_getaffinity(0))

    def choose(self, threads: Sequence[JavaThread]) -> int:
        return 0

    def time_slice(self) -> int:
        return 200_000

    def entropy(self, size: int) -> bytes:
        return os.urandom(size)


class Seeded:
    def __init__(self, seed: int) -> None:
        self._random = random.Random(f"{seed}")  # as an int, a seed's sign would be ignored
        self.clock: Clock = VirtualClock()
        self.clock.skip_to(self._random.randrange(10**9, 10**12))
        self.processors = 4

    def choose(self, threads: Sequence[JavaThread]) -> int:
        return self._random.randrange(len(threads))

    def time_slice(self) -> int:
        """Short and long slices are equally likely, so both fine and coarse interleavings turn up."""
        length = int(2 ** self._random.uniform(0, 17))
        self.clock.skip_to(self.clock.now() + 10 * length)
        return length

    def entropy(self, size: int) -> bytes:
        return self._random.randbytes(size)
