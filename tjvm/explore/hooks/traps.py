"""The trap handlers of a search, which bring all the hooks together."""

import re
from typing import TYPE_CHECKING

from tjvm.engine import records as traps
from tjvm.engine.frames import StackFrame
from tjvm.explore.hooks.base import Pending
from tjvm.explore.hooks.initializing import Initializing
from tjvm.explore.hooks.lives import Lives
from tjvm.explore.hooks.reflecting import Reflecting
from tjvm.explore.hooks.waiting import Waiting
from tjvm.explore.model import Kind
from tjvm.explore.watching import records
from tjvm.heap.layout import ALIGNMENT_BITS
from tjvm.threads.traps import call_native

if TYPE_CHECKING:
    from tjvm.classes.members import JavaMethod
    from tjvm.explore.rig import Rig
    from tjvm.threads.runtime import TrapHandler
    from tjvm.threads.thread import JavaThread

_FILE_CLASSES = re.compile(
    r"java/io/(UnixFileSystem|File(In|Out)putStream|RandomAccessFile)|sun/nio/.*/Unix.*Dispatcher.*"
)
_HOST_PACKAGES = ("java/io/", "sun/nio/")


class Hooks(Waiting, Initializing, Reflecting, Lives):
    def __init__(self, rig: Rig) -> None:
        super().__init__(rig)
        self._bind, rig.vm.bind_native = rig.vm.bind_native, self._bind_with_point
        self.trap_handlers = {
            records.POINT: self._at_point,
            records.PAUSE: self._paused,
            traps.NATIVE: self._native,
            traps.SLICE: self._slice_spent,
            traps.CONTENDED: self._contended,
        }

    def _paused(self, thread: JavaThread) -> Pending:
        return self._turns.give_way(thread)

    def _slice_spent(self, thread: JavaThread) -> Pending:
        thread.budget = self.control.time_slice()
        return self._turns.give_way(thread) if self.control.is_over else None

    def _contended(self, thread: JavaThread) -> None:
        monitor = self.vm.classes.dereference(thread.trap_argument >> ALIGNMENT_BITS)
        assert monitor
        self.vm.monitors.await_entry(thread, monitor)
        if self._search.logging:
            self._note(thread, Kind.BLOCK, monitor.address, other=self.vm.monitors.owner(monitor))

    def _native(self, thread: JavaThread) -> Pending:
        hook = self._natives.get(thread.trap_argument)
        if hook:
            return hook(thread)
        self.control.effects += 1
        if self._search.logging == records.FOOTPRINTS:
            method = StackFrame(self.vm.classes, thread.fp).java_method
            if method.holder.name.startswith(_HOST_PACKAGES):
                self.control.has_used_files |= method.name not in ("write", "writeBytes")
                self._note(thread, Kind.EFFECT, 0, records.HOST)
        return call_native(thread)

    def _bind_with_point(self, method: JavaMethod) -> TrapHandler:
        """Threads can meet in the file system as well as in the heap."""
        native = self._bind(method)

        def after_point(thread: JavaThread) -> Pending:
            if self.vm.observer is self and self._stops(thread, Kind.EFFECT, records.HOST):
                return self._at_point(thread)
            return native(thread)

        return after_point if _FILE_CLASSES.fullmatch(method.holder.name) else native
