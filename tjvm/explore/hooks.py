"""What a search does in Python for a running thread: its traps, its natives, and what the VM tells observers."""

from __future__ import annotations

import re
import zlib
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from tjvm.classes.records import ERRONEOUS, INITIALIZED, Statics
from tjvm.engine import records as traps
from tjvm.engine.frames import StackFrame, pop_boundary
from tjvm.engine.records import Frame, OwnSlots
from tjvm.explore import timing
from tjvm.explore.model import KINDS, Ending, Kind, Verdict
from tjvm.explore.portraits import failure_of, why_initializing
from tjvm.explore.watching import log, points, records, shadow
from tjvm.explore.watching.records import APPLICATION, MUTED, TRUSTED, Entry, Watch
from tjvm.heap.layout import ALIGNMENT_BITS, Slot
from tjvm.threads import records as states
from tjvm.threads.initialization import supertypes_first
from tjvm.threads.observer import Observer
from tjvm.threads.traps import call_native

if TYPE_CHECKING:
    from tjvm.classes.java_class import JavaClass
    from tjvm.classes.members import JavaMethod
    from tjvm.classes.objects import JavaObject
    from tjvm.explore.actor import Actor
    from tjvm.explore.control import Control
    from tjvm.explore.rig import Rig
    from tjvm.threads.runtime import TrapHandler
    from tjvm.threads.thread import JavaThread

Pending = Awaitable[None] | None

_NUMBERS = {kind: number for number, kind in enumerate(KINDS)}
_SHUTDOWN_HOOKS = "java/lang/ApplicationShutdownHooks"
_ENDED = 16  # where each thread leaves its clock for the shutdown hooks
_FILE_CLASSES = re.compile(
    r"java/io/(UnixFileSystem|File(In|Out)putStream|RandomAccessFile)|sun/nio/.*/Unix.*Dispatcher.*"
)
_HOST_PACKAGES = ("java/io/", "sun/nio/")


class Hooks(Observer):
    control: Control

    def __init__(self, rig: Rig) -> None:
        super().__init__(rig.vm)
        self._rig, self._search, self._turns = rig, rig.search, rig.turns
        kernel, boot = rig.vm.kernel, rig.vm.classes.boot
        self._passes, self._append = kernel[points.passes], kernel[log.append]
        self._acquire, self._release = kernel[shadow.acquire], kernel[shadow.release]
        self._boot_classes = rig.vm.classes.loaders.boot.classes
        self._alive_offset = boot("java/lang/Thread").field("eetop").offset
        natives: dict[str, dict[str, Callable[[JavaThread], Pending]]] = {
            "java/lang/Object": {"wait0": self._wait, "notify": self._notify, "notifyAll": self._notify},
            "java/lang/Thread": {
                "start0": self._start,
                "yield0": self._yield,
                "sleepNanos0": self._sleep,
                "interrupt0": self._interrupt,
            },
            "java/lang/System": {"nanoTime": self._read_clock, "currentTimeMillis": self._read_clock},
            "java/lang/Class": {"forName0": self._for_name},
            "java/lang/Shutdown": {"halt0": self._halt},
            "jdk/internal/misc/VM": {"getNanoTimeAdjustment": self._read_clock},
            "jdk/internal/misc/Unsafe": {"park": self._park, "unpark": self._unpark},
            rig.vm.glue.name: {
                "claim": self._claim,
                "complete": self._complete,
                "noteUncaught": self._uncaught,
            },
        }
        self._natives = {
            method.address: hooks[method.name]
            for class_name, hooks in natives.items()
            for method in boot(class_name).methods
            if method.name in hooks
        }
        self.before_second_thread: Callable[[], None] | None = None
        self._bind, rig.vm.bind_native = rig.vm.bind_native, self._bind_with_point
        self.trap_handlers = {
            records.POINT: self._at_point,
            records.PAUSE: self._paused,
            traps.NATIVE: self._native,
            traps.SLICE: self._slice_spent,
            traps.CONTENDED: self._contended,
        }

    # Traps.

    def _at_point(self, thread: JavaThread) -> Pending:
        control = self.control
        actor = control.by_thread[thread]
        actor.at_point = True
        if Watch.spinning.read(thread.views, actor.watch):
            actor.yielding = True
            if self._mode(thread) < TRUSTED or Watch.kind.read(thread.views, actor.watch) == records.LOOP:
                control.look_for_livelock()
        return self._turns.give_way(thread)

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
        hook = self._natives.get(Frame.method.read(thread.views, thread.fp))
        if hook:
            return hook(thread)
        self.control.effects += 1
        if self._search.logging == records.FOOTPRINTS:
            if StackFrame(self.vm.classes, thread.fp).java_method.holder.name.startswith(_HOST_PACKAGES):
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

    # What the natives' hooks share. Each native is run again when its thread wakes.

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

    def _sees_interrupt(self, thread: JavaThread) -> None:
        """Python reads the flag on the thread's behalf."""
        holder = OwnSlots.thread.read(thread.views, thread.stack) << ALIGNMENT_BITS
        offset = self.vm.lifecycle.interrupted_offset
        if thread.is_interrupted:
            self._acquire(thread.address, holder + offset)
        if self._search.logging == records.FOOTPRINTS:
            self._note(thread, Kind.WRITE if thread.is_interrupted else Kind.READ, holder, offset)

    def resumed(self, actor: Actor, state: int) -> None:
        assert actor.resumes
        if state != states.ENTERING or actor.thread.phase != states.BEGINNING:
            self._note(actor.thread, actor.resumes, 0, actor.watch, detail="timeout" * actor.timed_out)

    # Waiting.

    def _wait(self, thread: JavaThread) -> Pending:
        monitor, begins = self._argument(thread, 3), thread.phase == states.BEGINNING
        if self._stops_for_stepper(thread, Kind.WAIT, monitor):
            return self._at_point(thread)
        self._sees_interrupt(thread)
        try:
            call_native(thread)
        finally:
            if not begins and thread.phase == states.BEGINNING:
                self._acquire(thread.address, self._argument(thread, 3))
                self._note(thread, Kind.LOCK, self._argument(thread, 3))
        if begins:
            self._release(thread.address, monitor)
            self._note(thread, Kind.WAIT, monitor)
            if self._search.logging == records.FOOTPRINTS:
                self._note(thread, Kind.UNLOCK, monitor)
        return None

    def _notify(self, thread: JavaThread) -> Pending:
        if not self._search.logging:
            return call_native(thread)
        monitor, queues = self._argument(thread, 1), self._turns.queues
        waiters = list(queues.of(states.WAITING).get(monitor, ()))
        call_native(thread)
        to_all = StackFrame(self.vm.classes, thread.fp).java_method.name == "notifyAll"
        for waiter in [each for each in waiters if each.state != states.WAITING] or [None]:  # type: ignore[list-item]
            self._note(thread, Kind.NOTIFY_ALL if to_all else Kind.NOTIFY, monitor, other=waiter)
        return None

    def _park(self, thread: JavaThread) -> Pending:
        permit = self.control.by_thread[thread].watch
        if self._stops(thread, Kind.PARK, permit):
            return self._at_point(thread)
        begins = thread.phase == states.BEGINNING
        self._acquire(thread.address, permit)
        self._sees_interrupt(thread)
        call_native(thread)
        if begins:
            self._note(thread, Kind.PARK, 0, permit, detail="" if thread.state == states.PARKED else "permit")
        return None

    def _unpark(self, thread: JavaThread, kind: Kind = Kind.UNPARK) -> Pending:
        target = self._argument(thread, 1)
        index = target and self.vm.region.i64[target + self._alive_offset >> 3]
        if not index:
            self._search.granted = False
            return call_native(thread)
        other = self.vm.threads[index]
        permit = self.control.actor_of(other).watch
        if self._stops(thread, kind, permit):
            return self._at_point(thread)
        self._release(thread.address, permit)
        self._note(thread, kind, 0, permit, other)
        return call_native(thread)

    def _interrupt(self, thread: JavaThread) -> Pending:
        return self._unpark(thread, Kind.INTERRUPT)

    def _sleep(self, thread: JavaThread) -> Pending:
        if self._stops_for_stepper(thread, Kind.SLEEP, 0):
            return self._at_point(thread)
        self._sees_interrupt(thread)
        call_native(thread)
        if thread.state == states.SLEEPING and self._mode(thread) != MUTED:
            self._note(thread, Kind.SLEEP, 0, self.control.by_thread[thread].watch)
            self.control.look_for_livelock()
        return None

    def _yield(self, thread: JavaThread) -> Pending:
        if self._stops(thread, Kind.YIELD, 0, self._caller_mode(thread, 2)):
            self.control.look_for_livelock()
            return self._at_point(thread)
        self._note(thread, Kind.YIELD)
        return call_native(thread)

    def _caller_mode(self, thread: JavaThread, depth: int = 1) -> int:
        return Frame.mode.read(thread.views, thread.fp + depth * Frame.SIZE)

    def _read_clock(self, thread: JavaThread) -> Pending:
        if self._mode(thread) != MUTED:
            control, changes = self.control, self._search.changes
            actor = control.by_thread[thread]
            if actor.polled_at != changes and not self._search.granted:
                actor.polled_at, actor.polls = changes, 0
            if actor.polls > timing.FREE_POLLS and self._stops(thread, Kind.YIELD, 0):
                return self._at_point(thread)
            actor.polls += 1
            actor.clock_reads += self._caller_mode(thread) == APPLICATION
            control.effects += 1
            control.clock.read_by(
                actor, control.timed, actor.polls > timing.FREE_POLLS and control.is_alone()
            )
        return call_native(thread)

    # Class initialisation.

    def _class_argument(self, thread: JavaThread, slots_from_top: int) -> JavaClass:
        mirror = self.vm.classes.dereference(self._argument(thread, slots_from_top) >> ALIGNMENT_BITS)
        assert mirror
        return mirror.reflected

    def _state_of(self, klass: JavaClass) -> tuple[int, int]:
        return self.vm.heap.roots.get(klass.statics), Statics.state.offset

    def _claim(self, thread: JavaThread) -> Pending:
        klass = self._class_argument(thread, 1)
        if self._rig.modes.initializes_unseen(klass):
            self._search.granted = False
            return call_native(thread)
        if klass.state not in (INITIALIZED, thread.index) or self._search.granted:
            if self._stops(thread, Kind.INITIALIZE, sum(self._state_of(klass)), APPLICATION):
                return self._at_point(thread)
        self._acquire(thread.address, sum(self._state_of(klass)))
        owner = self.vm.initialization.owner(klass)
        if klass.state in (INITIALIZED, ERRONEOUS):
            self._note(thread, Kind.USE, *self._state_of(klass))
        elif owner and owner is not thread:
            self._note(thread, Kind.BLOCK, *self._state_of(klass), owner, self._why(thread, klass))
        return call_native(thread)

    def _why(self, thread: JavaThread, klass: JavaClass) -> str:
        return why_initializing(thread, klass) if self._search.logging == records.EVENTS else ""

    def initializing(self, thread: JavaThread, klass: JavaClass) -> None:
        self._rig.chores.saw_initialization(klass)
        if not self._rig.modes.initializes_unseen(klass):
            self._note(thread, Kind.INITIALIZE, *self._state_of(klass), detail=self._why(thread, klass))
            self._acquire_supertypes(thread, klass)

    def _acquire_supertypes(self, thread: JavaThread, klass: JavaClass) -> None:
        for each in supertypes_first(klass):
            if each.application:
                self._acquire(thread.address, sum(self._state_of(each)))

    def _complete(self, thread: JavaThread) -> Pending:
        if self._search.every_access:
            klass = self._class_argument(thread, 2)
            if not self._rig.modes.initializes_unseen(klass):
                if self._stops(thread, Kind.INITIALIZED, sum(self._state_of(klass)), APPLICATION):
                    return self._at_point(thread)
        return call_native(thread)

    def initialized(self, thread: JavaThread, klass: JavaClass, failure: JavaObject | None) -> None:
        if not self._rig.modes.initializes_unseen(klass):
            self._acquire_supertypes(thread, klass)
            self._release(thread.address, sum(self._state_of(klass)))
            self._note(
                thread, Kind.INITIALIZED, *self._state_of(klass), detail=f"{failure.klass}" if failure else ""
            )

    async def _for_name(self, thread: JavaThread) -> None:
        self.control.effects += 1
        await call_native(thread)  # type: ignore[misc]
        klass = self._class_argument(thread, 1)
        if klass.statics:
            self._acquire(thread.address, sum(self._state_of(klass)))
            if self._search.logging == records.FOOTPRINTS and klass.application:
                self._note(thread, Kind.USE, *self._state_of(klass))

    # Births and deaths.

    def _start(self, thread: JavaThread) -> Pending:
        if self.before_second_thread and len(self.control.actors) == 1:
            self.before_second_thread()
        self.control.effects += 1
        return call_native(thread)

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
        """The library reads these two fields to tell whether a thread is alive."""
        holder_at, status_at = self.vm.lifecycle.status_path
        java_object = OwnSlots.thread.read(thread.views, thread.stack) << ALIGNMENT_BITS
        holder = thread.views.u32[java_object + holder_at >> 2] << ALIGNMENT_BITS
        self._release(thread.address, java_object + self._alive_offset)
        self._release(thread.address, holder + status_at)
        if _SHUTDOWN_HOOKS in self._boot_classes and not thread.daemon:
            self._release(thread.address, _ENDED)
        if self._search.logging:
            self.control.by_thread[thread].last_name = thread.name
            self._note(thread, Kind.END, java_object, self._alive_offset)
            if self._search.logging == records.FOOTPRINTS:
                self._note(thread, Kind.WRITE, holder, status_at)

    def runs_shutdown_hooks(self, thread: JavaThread) -> bool:
        """If there are any, the last thread to end runs them, which saves starting one for the job."""
        if _SHUTDOWN_HOOKS not in self._boot_classes or self.control.options.ends_with_main:
            return False
        boot = self.vm.classes.boot
        hooks = boot(_SHUTDOWN_HOOKS).static("hooks")
        if not (hooks and hooks["size"]) or self.vm.lifecycle.keeping_alive != {thread.index}:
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
