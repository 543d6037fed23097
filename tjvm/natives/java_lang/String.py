"""java.lang.String."""

from tjvm.classes.objects import JavaObject
from tjvm.engine import interning
from tjvm.natives.registry import native
from tjvm.threads.thread import JavaThread


@native("intern")
def intern(thread: JavaThread, this: JavaObject) -> JavaObject:
    vm = thread.vm
    interned = vm.classes.strings.intern(this)
    if not vm.scheduler.strategy.clock.is_virtual:  # otherwise a snapshot may take the root back
        vm.region.u32[vm.kernel[interning.slot_of](this.address) // 4] = vm.classes.strings.interned[
            this.text
        ]
    return interned
