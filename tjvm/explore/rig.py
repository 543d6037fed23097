"""A VM rigged for search: sandboxed, watched, and able to go back to where it was."""

import zlib
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import NamedTuple

from tjvm.engine.records import Context, Frame
from tjvm.explore.chores import Chores
from tjvm.explore.control import Control
from tjvm.explore.hooks.traps import Hooks
from tjvm.explore.modes import Modes
from tjvm.explore.names import Names
from tjvm.explore.options import Options
from tjvm.explore.races import Races
from tjvm.explore.reading import ClassPathReads
from tjvm.explore.recording import Recording
from tjvm.explore.schedule import Setup
from tjvm.explore.sites import Sites
from tjvm.explore.strategies.base import Strategy
from tjvm.explore.turns import Director, Turns
from tjvm.explore.watching import kernel, records, shadow
from tjvm.explore.watching.records import Search, Watch
from tjvm.explore.weak.choices import WeakReads
from tjvm.explore.weak.records import WEAK_READ
from tjvm.heap.region import SEARCH_STATE
from tjvm.launch.errors import LaunchError
from tjvm.launch.target import Target
from tjvm.natives.host.host import NETWORK, SUBPROCESSES
from tjvm.natives.host.sandbox import Mark, Sandbox
from tjvm.threads.observer import Observer
from tjvm.threads.settings import Settings
from tjvm.threads.thread import JavaThread
from tjvm.vm.running import create
from tjvm.vm.snapshot import Snapshot, Snapshots

Errand = Callable[[JavaThread], Awaitable[None]]

_OWN_STATE = range(SEARCH_STATE, records.NOISE_CONTEXT + Context.SIZE)
_FIRST_HASH = 0x2545F491


class Saved(NamedTuple):
    snapshot: Snapshot
    mark: Mark
    has_settings: bool


class Rig:
    control: Control  # of the latest execution
    recording: Recording | None = None

    def __init__(self, target: Target, options: Options) -> None:
        self.options = options
        target = replace(target, assertions=(("", True), *target.assertions), verbose=frozenset())
        self.vm = vm = create(target, Settings(seed=0, procs=1), Director())
        self.sandbox = Sandbox(
            vm,
            stdin=options.stdin,
            allow_network=NETWORK in options.allow,
            allow_subprocesses=SUBPROCESSES in options.allow,
        ).install()
        self.watching = kernel.load(vm.kernel, options.memory)
        self.plain_handlers = vm.trap_handlers.copy()
        self.search = Search.overlay()(vm.region, SEARCH_STATE)
        vm.scheduler = self.turns = Turns(vm)
        self.reads = ClassPathReads(vm)
        self.sites, self.modes = Sites(vm), Modes(vm)
        self.races, self.chores = Races(vm, self.search, self.sites), Chores(vm, self.sites, self.modes)
        self.hooks = Hooks(self)
        self.weak = WeakReads(self) if options.memory == "weak" else None
        if self.weak:
            self.hooks.trap_handlers[WEAK_READ] = self.weak.answer
        self.snapshots = Snapshots(vm)
        self.snapshots.on_records_lost += self.modes.forget_from, self.races.forget_from
        self._forget_cells = vm.kernel[shadow.forget]
        vm.heap.before_collection.append(self._before_collection)
        vm.heap.after_collection.append(self._after_collection)
        self._forget_cells()

    def save(self, *also: range) -> Saved:
        """Only while `turns.is_settled`."""
        return Saved(self.snapshots.take([_OWN_STATE, *also]), self.sandbox.mark(), self.modes.has_settings)

    async def restore(self, saved: Saved) -> None:
        if not self.turns.is_settled:
            await self.turns.unwind()
        self.snapshots.restore(saved.snapshot)
        self.sandbox.rewind(saved.mark)
        self.modes.reset_settings(saved.has_settings)

    @property
    def can_save(self) -> bool:
        return self.turns.is_settled and self.sandbox.can_mark

    def save_midway(self) -> Saved:
        """With the race detector's memory, which is empty at the start of an execution."""
        search = self.search
        watches = (records.watch_address(thread.index) for thread in self.vm.threads)
        return self.save(
            range(records.CELLS.start, search.cells_top),
            range(records.SPARE.start, search.spare_top),
            range(records.RACES, records.RACES + search.race_count * records.RACE_SIZE),
            *(range(watch, watch + Watch.SIZE) for watch in watches),
        )

    async def resume(self, saved: Saved, control: Control) -> None:
        """Go back to the middle of an execution, and carry on under a copy of its control."""
        await self.restore(saved)
        self.vm.kernel[shadow.relink]()
        self.direct(control.copy())

    async def run_errand(self, errand: Errand, number: int = 0) -> None:
        """Have the main thread do something before the program begins. It raises what the errand does."""
        errors: list[LaunchError] = []

        async def guarded(thread: JavaThread) -> None:
            try:
                await errand(thread)
            except LaunchError as error:
                errors.append(error)

        lifecycle, self.recording = self.vm.lifecycle, None
        self.turns.strategy = director = Director(self.vm, number)
        if main := lifecycle.main:
            await self.turns.unwind(main)
            main.errand = guarded
        else:
            lifecycle.main = lifecycle.start_errand(guarded)
        self.snapshots.note_linking()
        Context.hash_state.write(self.vm.region, records.NOISE_CONTEXT, zlib.crc32(b"%d" % number) >> 1 | 1)
        await self.turns.play(director)
        if errors:
            raise errors[0]

    def stop_watching(self) -> None:
        self.chores.is_noticing = False
        self.vm.resume, self.vm.observer = self.vm.kernel.interpret, Observer(self.vm)
        self.vm.trap_handlers.update(self.plain_handlers)

    def watch(self) -> None:
        self.vm.resume, self.vm.observer = self.watching, self.hooks
        self.vm.trap_handlers.update(self.hooks.trap_handlers | self.chores.trap_handlers)
        self.vm.trap_handlers[records.CLASSIFY] = self.modes.classify

    def begin(self, setup: Setup, strategy: Strategy, record: bool) -> Control:
        """Ready an execution. The VM must have been restored to the start of one."""
        self.recording = Recording(Names(self.vm.classes)) if record else None
        self.search.logging = records.EVENTS if record else records.FOOTPRINTS * strategy.follows_steps
        self.direct(control := Control.of_main(self.vm, self.search, self.options, setup, strategy))
        strategy.begin(control)
        return control

    def direct(self, control: Control) -> None:
        self.control = self.hooks.control = self.turns.strategy = control

    def ready_main(self) -> None:
        """What the start of every execution has in common."""
        main = self.vm.lifecycle.main
        assert main
        for thread in self.vm.threads:  # whatever was started on the way here is not the program's
            thread.service = thread is not main
        self.vm.lifecycle.keeping_alive.intersection_update([main.index])
        self.vm.region.write(SEARCH_STATE, bytes(Search.SIZE))
        self._forget_cells()
        self.search.now, self.search.every_access = 1, self.options.every_access
        main.hash_state = _FIRST_HASH
        Frame.mode.write(main.views, main.fp, records.TRUSTED)
        self.vm.region.write(records.watch_address(main.index), bytes(Watch.SIZE))

    def _before_collection(self, full: bool) -> None:
        if self.recording:
            self.recording.catch_up(self.control)
            self.recording.names.before_collection()

    def _after_collection(self, full: bool) -> None:
        self._forget_cells()
        if self.vm.observer is self.hooks:
            self.control.collections += 1
        if self.recording:
            self.recording.names.after_collection()
