"""Hooks for class initialisation."""

from typing import TYPE_CHECKING

from tjvm.classes.records import ERRONEOUS, INITIALIZED, Statics
from tjvm.explore.hooks.base import Pending, Points
from tjvm.explore.model import Kind
from tjvm.explore.portraits import why_initializing
from tjvm.explore.watching import records
from tjvm.explore.watching.records import APPLICATION
from tjvm.heap.layout import ALIGNMENT_BITS
from tjvm.threads.initialization import supertypes_first
from tjvm.threads.traps import call_native

if TYPE_CHECKING:
    from tjvm.classes.java_class import JavaClass
    from tjvm.classes.objects import JavaObject
    from tjvm.explore.rig import Rig
    from tjvm.threads.thread import JavaThread


class Initializing(Points):
    def __init__(self, rig: Rig) -> None:
        super().__init__(rig)
        self._hook("java/lang/Class", forName0=self._for_name)
        self._hook(rig.vm.glue.name, claim=self._claim, complete=self._complete)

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
        state, place = klass.state, self._state_of(klass)
        if state not in (INITIALIZED, thread.index) or self._search.granted:
            if self._stops(thread, Kind.INITIALIZE, sum(place), APPLICATION):
                return self._at_point(thread)
        self._acquire(thread.address, sum(place))
        if state in (INITIALIZED, ERRONEOUS):
            self._note(thread, Kind.USE, *place)
        elif self._search.logging and (owner := self.vm.initialization.owner(klass)) not in (None, thread):
            self._note(thread, Kind.BLOCK, *place, owner, self._why(thread, klass))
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
