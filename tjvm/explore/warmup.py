"""The snapshots that executions start from: the VM booted, the program entered, and its chores done."""

import functools
from typing import TYPE_CHECKING

from tjvm.engine.frames import pop_boundary
from tjvm.explore.rig import Errand, Rig, Saved
from tjvm.explore.schedule import Chore
from tjvm.explore.watching import records
from tjvm.explore.watching.records import Watch
from tjvm.heap.region import MB
from tjvm.launch.errors import LaunchError
from tjvm.threads.observer import Observer
from tjvm.vm.boot import boot

if TYPE_CHECKING:
    from tjvm.classes.java_class import JavaClass
    from tjvm.threads.thread import JavaThread

_EDEN = 32 * MB  # a collection makes the race detector forget, so few executions should need one


class _ReachesProgram(LaunchError):
    """A chore was about to do something that belongs in a schedule."""


class _Guard(Observer):
    def __init__(self, rig: Rig) -> None:
        super().__init__(rig.vm)
        self._modes = rig.modes

    def initializing(self, thread: JavaThread, klass: JavaClass) -> None:
        if not self._modes.initializes_unseen(klass):
            raise _ReachesProgram("")

    def started(self, parent: JavaThread, child: JavaThread) -> None:
        if not child.service:
            raise _ReachesProgram("")

    def paused(self, thread: JavaThread) -> None:
        raise _ReachesProgram("")


class Warmup:
    _entered: Saved
    _done: tuple[Chore, ...]
    _after_chores: Saved

    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self.start: Saved | None = None
        self.unfit: set[Chore] = set()  # chores that turned out to reach the program

    async def boot(self, entry: Errand) -> None:
        await self._rig.run_errand(boot)
        await self._enter(entry)

    async def enter(self, entry: Errand, chores: tuple[Chore, ...]) -> None:
        """The chores are the last program's, and stay done."""

        async def instead(thread: JavaThread) -> None:
            pop_boundary(thread)
            await entry(thread)

        self.start = None
        await self._catch_up(chores)
        await self._rig.restore(self._after_chores)
        await self._enter(instead)

    async def _enter(self, entry: Errand) -> None:
        rig = self._rig
        rig.stop_watching()
        await rig.run_errand(entry)
        if not rig.turns.is_settled:
            raise LaunchError("the program waits for ever before it has even begun")
        self._entered = self._after_chores = rig.save()
        self._done = ()

    async def prepare(self, chores: tuple[Chore, ...]) -> None:
        """Make `start` the state after these chores. It is the same however many were done at a time."""
        if self.start and chores == self._done:
            return
        rig = self._rig
        await self._catch_up(chores)
        await rig.restore(self._after_chores)
        rig.stop_watching()
        await rig.run_errand(self._tidy, len(chores) + 1)
        rig.ready_main()
        main = rig.vm.lifecycle.main
        assert main
        watch = records.watch_address(main.index)
        rig.snapshots.track_writes()
        self.start = rig.save(range(watch, watch + Watch.SIZE))
        rig.watch()
        rig.chores.snapshot_top, rig.chores.is_noticing = rig.vm.classes.state.metadata_top, True

    async def _catch_up(self, chores: tuple[Chore, ...]) -> None:
        if chores[: len(self._done)] != self._done:
            self._after_chores, self._done = self._entered, ()
        if chores != self._done:
            while not await self._do(chores):
                pass
            self._after_chores, self._done = self._rig.save(), chores

    async def _do(self, chores: tuple[Chore, ...]) -> bool:
        """False if one was unfit, which leaves the VM half-way through it."""
        rig, vm = self._rig, self._rig.vm
        await rig.restore(self._after_chores)
        rig.stop_watching()
        vm.resume, vm.observer = rig.watching, (guard := _Guard(rig))
        vm.trap_handlers.update({records.PAUSE: guard.paused, records.CLASSIFY: rig.modes.classify})
        rig.search.pausing = records.AT_INSTRUCTIONS
        for number, chore in enumerate(chores[len(self._done) :], len(self._done) + 1):
            if chore not in self.unfit:
                try:
                    await rig.run_errand(functools.partial(rig.chores.do, chore=chore), number)
                except _ReachesProgram:
                    self.unfit.add(chore)
                    return False
                if not rig.turns.is_settled:
                    self.unfit.add(chore)
                    return False
        rig.search.pausing = records.NO_PAUSES
        return True

    async def _tidy(self, thread: JavaThread) -> None:
        """The less there is in the heap, the quicker each restore."""
        thread.vm.heap.state.eden_size = _EDEN
        thread.vm.heap.collect(full=True)
