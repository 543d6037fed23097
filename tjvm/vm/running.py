"""The life of one VM."""

import resource
from collections.abc import Awaitable, Callable

import trio

from tjvm.engine.kernel import Kernel
from tjvm.engine.records import EngineState
from tjvm.heap.region import ENGINE_STATE, Region
from tjvm.launch.errors import LaunchError
from tjvm.launch.target import Target
from tjvm.natives import registry
from tjvm.threads.carriers.errors import CarrierLost
from tjvm.threads.carriers.pool import Carriers, runs_in_parallel
from tjvm.threads.runtime import Runtime
from tjvm.threads.settings import Settings
from tjvm.threads.signals import Signals
from tjvm.threads.strategy import FreeRunning, Seeded, Strategy
from tjvm.threads.thread import JavaThread
from tjvm.vm import image
from tjvm.vm.boot import boot_and_launch
from tjvm.vm.compiling import Compiling, compiles
from tjvm.vm.finalization import finalize_when_needed
lazy from tjvm.vm.stats import summary
lazy from tjvm.vm.trace import narrate


def create(target: Target, settings: Settings, strategy: Strategy | None = None) -> Runtime:
    """A VM in which no Java code has run yet. Close its `cleanup` when done with it."""
    try:
        region = Region()
    except OSError as error:
        raise LaunchError(
            f"cannot reserve a terabyte of addresses, which takes no memory until used ({error.strerror}); "
            "lift any limit from `ulimit -v` or `ulimit -f`"
        ) from None
    kernel = Kernel(region.base)
    classes = image.load(region, kernel)
    classes.heap.configure(target.max_heap, stress=False)
    classes.loaders.enable_preview = target.enable_preview
    finalizes = strategy is None and "--finalization=disabled" not in target.vm_options
    strategy = strategy or (FreeRunning() if settings.seed is None else Seeded(settings.seed))
    vm = Runtime(classes, kernel, registry.bind, target, settings, strategy)
    vm.cleanup.callback(region.close)
    EngineState(region, ENGINE_STATE).real_time = not strategy.clock.is_virtual
    if settings.trace or target.verbose:
        narrate(vm)
    if finalizes:
        finalize_when_needed(vm)
    if runs_in_parallel(settings):
        vm.part(Carriers)
    return vm


async def serve(
    vm: Runtime, main: Callable[[JavaThread], Awaitable[None]] = boot_and_launch, *, signals: bool = False
) -> int:
    """Run until the VM halts, and give its exit status. `main` is the first thread's errand."""
    try:
        async with trio.open_nursery() as vm.nursery:
            if signals:
                vm.part(Signals).listen()
            vm.lifecycle.main = vm.lifecycle.start_errand(main)
            try:
                await vm.scheduler.ring_alarms()
            finally:
                vm.halted = True
    except BaseExceptionGroup as group:
        if len(group.exceptions) == 1:
            raise group.exceptions[0] from None
        raise
    return vm.status


async def _launch_and_compile(thread: JavaThread) -> None:
    await boot_and_launch(thread)
    if compiles(thread.vm.target, thread.vm.settings):
        await thread.vm.part(Compiling).begin()


def run(target: Target, settings: Settings) -> int:
    """Run a program as this process's own, with its signals."""
    most_descriptors = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_descriptors, most_descriptors))  # as HotSpot does
    vm = create(target, settings)
    with vm.cleanup:
        try:
            status = trio.run(lambda: serve(vm, _launch_and_compile, signals=True))
            if settings.stats:
                vm.say(summary(vm))
        except* CarrierLost as lost:
            vm.say(f"tjvm: {lost.exceptions[0]}")
            status = CarrierLost.STATUS
    return status
