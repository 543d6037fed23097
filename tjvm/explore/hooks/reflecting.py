"""Hooks that notice what reflection looks up, so that the next execution finds it ready."""

from typing import TYPE_CHECKING

from tjvm.engine.frames import StackFrame
from tjvm.explore.hooks.base import Pending, Points
from tjvm.explore.rehearsals import LISTS_OF_MEMBERS
from tjvm.threads.traps import call_native

if TYPE_CHECKING:
    from tjvm.explore.rig import Rig
    from tjvm.threads.thread import JavaThread


class Reflecting(Points):
    def __init__(self, rig: Rig) -> None:
        super().__init__(rig)
        self._hook("java/lang/invoke/MethodHandleNatives", resolve=self._look_up)
        self._hook("java/lang/Class", **dict.fromkeys(LISTS_OF_MEMBERS, self._list_members))

    def _look_up(self, thread: JavaThread) -> Pending:
        self.control.effects += 1
        self._rig.chores.saw_lookup(StackFrame(self.vm.classes, thread.fp).local("L", 0))
        return call_native(thread)

    def _list_members(self, thread: JavaThread) -> Pending:
        self.control.effects += 1
        frame = StackFrame(self.vm.classes, thread.fp)
        self._rig.chores.saw_listing(
            frame.local("L", 0).reflected, frame.java_method.name, frame.local("Z", 1)
        )
        return call_native(thread)
