"""Copies of an execution in progress, spaced so that replaying from the nearest is quick."""

import time
from typing import NamedTuple

from tjvm.explore.control import Control
from tjvm.explore.recording import Recording
from tjvm.explore.rig import Rig, Saved
from tjvm.heap.region import MB

_SECONDS_BETWEEN = 0.006
_MOST_BYTES = 400 * MB


class _Checkpoint(NamedTuple):
    moves: int
    seconds: float  # that it took to run this far
    saved: Saved
    control: Control
    recording: Recording

    @property
    def size(self) -> int:
        return sum(len(data) for _, data in self.saved.snapshot.copies) + 8 * len(self.control.turns)


class Checkpoints:
    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._kept: list[_Checkpoint] = []
        self._seconds = 0.0
        self._spacing = _SECONDS_BETWEEN  # or what a copy costs, if that is more

    def consider(self, moves: int, seconds: float) -> None:
        """After each move, with the time that it took."""
        rig = self._rig
        self._seconds += seconds
        if self._seconds - (self._kept[-1].seconds if self._kept else 0) < self._spacing:
            return
        if rig.can_save:
            assert rig.recording
            rig.recording.catch_up(rig.control)  # the log is not copied
            began, saved = time.thread_time(), rig.save_midway()
            self._spacing = max(_SECONDS_BETWEEN, time.thread_time() - began)
            self._kept.append(
                _Checkpoint(moves, self._seconds, saved, rig.control.copy(), rig.recording.copy())
            )
            self._thin()

    async def restore(self, moves: int) -> int:
        """Go to the last one within so many moves, and give its number of moves. With 0, there was none."""
        rig = self._rig
        while self._kept and self._kept[-1].moves > moves:
            self._kept.pop()
        if not self._kept:
            self._seconds = 0
            return 0
        moves, self._seconds, saved, control, recording = self._kept[-1]
        await rig.resume(saved, control)
        rig.recording = recording.copy()
        return moves

    def _thin(self) -> None:
        """The further back, the wider the gaps may be. Going there takes longer once, and fills them in."""
        kept = self._kept

        def loss(index: int) -> float:
            gap = kept[index + 1].seconds - (kept[index - 1].seconds if index else 0)
            return gap / (self._seconds - kept[index].seconds)

        while len(kept) > 2 and sum(each.size for each in kept) > _MOST_BYTES:
            del kept[min(range(len(kept) - 1), key=loss)]
