"""Which threads are worth a trip to a carrier, and when carriers are worth starting."""

from typing import TYPE_CHECKING

from tjvm.threads.records import RUNNABLE

if TYPE_CHECKING:
    from tjvm.threads.thread import JavaThread

_CROWDED_SLICES = 8  # that busy threads must spend waiting for one another before a process is started
_WORTHWHILE_TRIP = 500e-6  # in seconds; going and coming back costs about a tenth of this
_LONGEST_WAIT = 31  # in time slices


class Policy:
    def __init__(self) -> None:
        self._last_busy: JavaThread | None = None
        self._crowded = 0
        self._penalties: dict[int, int] = {}  # by thread index: how long it last had to stay at home
        self._waits: dict[int, int] = {}

    def slice_used(self, thread: JavaThread) -> None:
        other, self._last_busy = self._last_busy, thread
        if other is not None and other is not thread and other.state == RUNNABLE:
            self._crowded += 1
        if self._waits.get(thread.index):
            self._waits[thread.index] -= 1

    def may_leave(self, thread: JavaThread) -> bool:
        return not self._waits.get(thread.index)

    def wants_more_carriers(self) -> bool:
        wanted = self._crowded >= _CROWDED_SLICES
        if wanted:
            self._crowded = 0
        return wanted

    def came_home(self, thread: JavaThread, seconds: float) -> None:
        """A thread that traps soon after leaving stays at home, twice as long each time."""
        penalty = self._penalties.get(thread.index, 0)
        penalty = min(2 * penalty + 1, _LONGEST_WAIT) if seconds < _WORTHWHILE_TRIP else penalty // 4
        self._penalties[thread.index] = self._waits[thread.index] = penalty
