"""What every hook may do: stop at a scheduling point, order threads, and add to the log.

A native that stops, or blocks, is run again when its thread next has the turn.
"""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from tjvm.engine.records import Frame
from tjvm.explore.model import KINDS, Kind
from tjvm.explore.watching import log, points, records, shadow
from tjvm.explore.watching.records import MUTED, TRUSTED, Entry, Watch
from tjvm.heap.layout import ALIGNMENT_BITS, Slot
from tjvm.threads.observer import Observer

if TYPE_CHECKING:
    from tjvm.explore.control import Control
    from tjvm.explore.rig import Rig
    from tjvm.threads.thread import JavaThread

Pending = Awaitable[None] | None
Hook = Callable[["JavaThread"], Pending]

_NUMBERS = {kind: number for number, kind in enumerate(KINDS)}


class Points(Observer):
    control: Control

    def __init__(self, rig: Rig) -> None:
        super().__init__(rig.vm)
        self._rig, self._search, self._turns = rig, rig.search, rig.turns
        kernel = rig.vm.kernel
        self._passes, self._append = kernel[points.passes], kernel[log.append]
        self._acquire, self._release = kernel[shadow.acquire], kernel[shadow.release]
        self._alive_offset = rig.vm.lifecycle.alive_offset
        self._natives: dict[int, Hook] = {}  # by method

    def _hook(self, class_name: str, **hooks: Hook) -> None:
        """Handle these natives in the place of their own code."""
        methods = self.vm.classes.boot(class_name).methods
        self._natives |= {method.address: hooks[method.name] for method in methods if method.name in hooks}

    def _at_point(self, thread: JavaThread) -> Pending:
        control = self.control
        actor = control.by_thread[thread]
        actor.at_point = True
        if Watch.spinning.read(thread.views, actor.watch):
            actor.yielding = True
            if self._mode(thread) < TRUSTED or Watch.kind.read(thread.views, actor.watch) == records.LOOP:
                control.look_for_livelock()
        return self._turns.give_way(thread)

    def _mode(self, thread: JavaThread) -> int:
        return Frame.mode.read(thread.views, thread.fp)

    def _argument(self, thread: JavaThread, slots_from_top: int) -> int:
        return Slot.reference.read(thread.views, thread.sp - slots_from_top * Slot.SIZE) << ALIGNMENT_BITS

    def _stops(self, thread: JavaThread, kind: Kind, location: int, mode: int | None = None) -> bool:
        """A scheduling point. If it is true, the hook must return `_at_point`."""
        mode = self._mode(thread) if mode is None else mode
        pc = Frame.pc.read(thread.views, thread.fp)
        return mode != MUTED and not self._passes(thread.address, mode, pc, _NUMBERS[kind], location)

    def _stops_for_stepper(
        self, thread: JavaThread, kind: Kind, location: int, mode: int | None = None
    ) -> bool:
        search = self._search
        return bool(search.every_access or search.granted) and self._stops(thread, kind, location, mode)

    def _note(
        self,
        thread: JavaThread,
        kind: Kind,
        holder: int = 0,
        offset: int = 0,
        other: JavaThread | None = None,
        detail: str = "",
    ) -> None:
        if self._search.logging:
            pc = Frame.pc.read(thread.views, thread.fp)
            entry = self._append(thread.address, thread.fp, pc, _NUMBERS[kind], holder, offset)
            Entry.previous.write(thread.views, entry, self.control.actor_of(other).number + 1 if other else 0)
            if detail and self._rig.recording:
                self._rig.recording.details[self._search.log_count - 1] = detail
