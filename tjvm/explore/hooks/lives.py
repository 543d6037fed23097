"""Hooks for the birth and death of threads, and for the end of the program."""

import zlib
from collections.abc import Callable
from typing import TYPE_CHECKING

from tjvm.engine.frames import pop_boundary
from tjvm.engine.records import Frame
from tjvm.explore.hooks.base import Pending, Points
from tjvm.explore.model import Ending, Kind, Verdict
from tjvm.explore.portraits import failure_of
from tjvm.explore.watching import records
from tjvm.explore.watching.records import APPLICATION, TRUSTED
from tjvm.heap.layout import ALIGNMENT_BITS, Slot
from tjvm.threads.traps import call_native

if TYPE_CHECKING:
    from tjvm.explore.rig import Rig
    from tjvm.threads.thread import JavaThread

_SHUTDOWN_HOOKS = "java/lang/ApplicationShutdownHooks"
_ENDED = 16  # where each thread leaves its clock for the shutdown hooks


class Lives(Points):
    def __init__(self, rig: Rig) -> None:
        super().__init__(rig)
        self._hook("java/lang/Thread", start0=self._start)
        self._hook("java/lang/Shutdown", halt0=self._halt)
        self._hook(rig.vm.glue.name, noteUncaught=self._uncaught)
        self._boot_classes = rig.vm.classes.loaders.boot.classes
        self.after_second_start: Callable[[], None] | None = None

    def _start(self, thread: JavaThread) -> None:
        self.control.effects += 1
        was_alone = len(self.control.actors) == 1
        call_native(thread)
        if was_alone and self.after_second_start:
            self.after_second_start()

    def started(self, parent: JavaThread, child: JavaThread) -> None:
        control = self.control
        starter, java_object = control.by_thread[parent], child.java_object
        starter.children += 1
        task = java_object["holder"]["task"] or java_object
        actor = control.add(f"{starter.id}.{starter.children}", child, parent, task.klass.address)
        actor.own_time, child.hash_state = starter.own_time, zlib.crc32(actor.id.encode()) >> 1 | 1
        Frame.mode.write(child.views, child.fp, TRUSTED)
        self._search.fuel = 0
        self._note(parent, Kind.START, 0, actor.watch, child)
        if self._search.logging == records.FOOTPRINTS:
            self._note(parent, Kind.START, java_object.address, self._alive_offset)

    def terminated(self, thread: JavaThread) -> None:
        if _SHUTDOWN_HOOKS in self._boot_classes and not thread.daemon:
            self._release(thread.address, _ENDED)
        if self._search.logging:
            self.control.by_thread[thread].last_name = thread.name
            self._note(thread, Kind.END, thread.object_address, self._alive_offset)
        self.control.ended(thread)

    def runs_shutdown_hooks(self, thread: JavaThread) -> bool:
        """If there are any, the last thread to end runs them, which saves starting one for the job."""
        if self.vm.lifecycle.keeping_alive != {thread.index} or self.control.options.ends_with_main:
            return False
        boot = self.vm.classes.boot
        hooks = _SHUTDOWN_HOOKS in self._boot_classes and boot(_SHUTDOWN_HOOKS).static("hooks")
        if not (hooks and hooks["size"]):
            return False
        self._acquire(thread.address, _ENDED)
        pop_boundary(thread)
        thread.prepare_call(boot("java/lang/Shutdown").method("shutdown", "()V"), [])
        Frame.mode.write(thread.views, thread.fp, TRUSTED)
        return True

    def finished(self) -> None:
        self.control.finish(Ending.FINISHED)

    def _uncaught(self, thread: JavaThread) -> Pending:
        if self._stops_for_stepper(thread, Kind.THROW, 0, APPLICATION):
            return self._at_point(thread)
        exception = self.vm.classes.dereference(self._argument(thread, 1) >> ALIGNMENT_BITS)
        assert exception
        self.control.failure = failure_of(self.control.by_thread[thread], exception)
        self._note(thread, Kind.THROW, exception.address, detail=f"{exception.klass}")
        self.control.end(Ending.FAILED, Verdict.EXCEPTION)
        return self._turns.give_way(thread)

    def _halt(self, thread: JavaThread) -> Pending:
        self.control.exit_status = Slot.primitive.read(thread.views, thread.sp - Slot.SIZE) & 0xFF
        self._note(thread, Kind.EXIT, detail=str(self.control.exit_status))
        self.control.finish(Ending.EXITED)
        return self._turns.give_way(thread)
