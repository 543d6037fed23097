"""Indexes over the threads' records: who waits on which object, and whose timeout is next."""

import heapq
from collections import deque
from collections.abc import Iterator
from typing import TYPE_CHECKING

from tjvm.threads.records import QUEUED

if TYPE_CHECKING:
    from tjvm.threads.thread import JavaThread

Queues = dict[int, deque["JavaThread"]]


class WaitQueues:
    """Keyed by the blocker's address, so they are keyed afresh after objects have moved."""

    def __init__(self) -> None:
        self._by_state: dict[int, Queues] = {state: {} for state in QUEUED}
        self.moved = False

    def of(self, state: int) -> Queues:
        if self.moved:
            self.moved = False
            for each, queues in self._by_state.items():
                self._by_state[each] = {queue[0].blocker_address: queue for queue in queues.values()}
        return self._by_state[state]

    def add(self, thread: JavaThread, state: int) -> None:
        self.of(state).setdefault(thread.blocker_address, deque()).append(thread)

    def remove(self, thread: JavaThread, state: int) -> None:
        queues, address = self.of(state), thread.blocker_address
        queues[address].remove(thread)
        if not queues[address]:
            del queues[address]


class Timers:
    """A thread that wakes early leaves its entry behind. The ticket tells that the entry is stale."""

    def __init__(self) -> None:
        self.entries: list[tuple[int, int, JavaThread]] = []
        self._sweep_at = 1024

    def add(self, thread: JavaThread) -> None:
        heapq.heappush(self.entries, (thread.deadline, thread.ticket, thread))
        if len(self.entries) > self._sweep_at:
            self.entries = sorted(filter(_is_live, self.entries))
            self._sweep_at = 2 * len(self.entries) + 1024

    def first(self) -> JavaThread | None:
        entries = self.entries
        while entries and not _is_live(entries[0]):
            heapq.heappop(entries)
        return entries[0][2] if entries else None

    def threads(self) -> Iterator[JavaThread]:
        return (entry[2] for entry in self.entries if _is_live(entry))


def _is_live(entry: tuple[int, int, JavaThread]) -> bool:
    return entry[2].ticket == entry[1]
