"""What happens in a VM, for whoever wants to follow it: tracing, search and the stepper."""

from typing import TYPE_CHECKING

from tjvm.threads import dump

if TYPE_CHECKING:
    from tjvm.classes.java_class import JavaClass
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.runtime import Runtime
    from tjvm.threads.thread import JavaThread

DEADLOCK_STATUS = 3


class Observer:
    """As it stands, it does what `tjvm run` does: nothing, until the program is over."""

    def __init__(self, vm: Runtime) -> None:
        self.vm = vm

    def started(self, parent: JavaThread, child: JavaThread) -> None: ...

    def terminated(self, thread: JavaThread) -> None: ...

    def switched(self, previous: JavaThread | None, chosen: JavaThread) -> None: ...

    def blocked(self, thread: JavaThread) -> None: ...

    def initializing(self, thread: JavaThread, klass: JavaClass) -> None: ...

    def initialized(self, thread: JavaThread, klass: JavaClass, failure: JavaObject | None) -> None: ...

    def uncaught(self, thread: JavaThread, exception: JavaObject) -> None:
        if thread is self.vm.lifecycle.main:
            self.vm.status = 1

    def finished(self) -> None:
        """The last thread that is not a daemon has ended."""
        self.vm.lifecycle.shut_down()

    def deadlocked(self) -> None:
        self.vm.say(dump.deadlock_report(self.vm))
        self.vm.halt(DEADLOCK_STATUS)
