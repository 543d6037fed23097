"""Class initialisation: the steps of JVMS 5.5 that hold a class's initialisation lock.

`Glue.initialize` strings them together in bytecode. Only the thread that has the turn can be in one of
these steps, and that is the lock; the state that it guards is in the class's Statics.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tjvm.classes.errors import JavaError
from tjvm.classes.records import ERRONEOUS, INITIALIZED, UNINITIALIZED, Statics
from tjvm.classes.resolution import link
from tjvm.engine.glue import NOTHING_TO_RUN, SUPERTYPES_FIRST
from tjvm.heap.kinds import REFERENCE
from tjvm.threads.records import AWAITING_CLASS

if TYPE_CHECKING:
    from tjvm.classes.java_class import JavaClass
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.runtime import Runtime
    from tjvm.threads.thread import JavaThread


def supertypes_first(klass: JavaClass) -> Iterator[JavaClass]:
    """Step 7: the superclass, then the interfaces that have default methods, each after its own."""
    if not klass.is_interface:
        yield from klass.ancestors[1:2]
        yield from _with_default_methods(klass)


def _with_default_methods(klass: JavaClass) -> Iterator[JavaClass]:
    for interface in klass.interfaces:
        yield from _with_default_methods(interface)
        if interface.has_default_methods:
            yield interface


class Initialization:
    def __init__(self, vm: Runtime) -> None:
        self._vm = vm

    def owner(self, klass: JavaClass) -> JavaThread | None:
        """The thread that is initialising the class, if one is."""
        return self._vm.threads[klass.state] if klass.state > UNINITIALIZED else None

    async def claim(self, thread: JavaThread, klass: JavaClass) -> int:
        """Steps 1 to 6. It tells `Glue.initialize` what to do next, since each further trap is dear."""
        await link(thread, klass)
        state = klass.state
        if state == ERRONEOUS:
            cause = klass.statics_object.read(REFERENCE, Statics.failure.offset)
            raise JavaError("java/lang/NoClassDefFoundError", f"Could not initialize class {klass}", cause)
        if state == UNINITIALIZED:
            klass.state = thread.index
            self._vm.observer.initializing(thread, klass)
            if self.next_supertype(thread, klass):
                return SUPERTYPES_FIRST
            if klass.initializer:
                return klass.initializer
            self.complete(thread, klass, None)
        elif state not in (INITIALIZED, thread.index):
            self._vm.scheduler.block(thread, AWAITING_CLASS, klass.mirror_object)
        return NOTHING_TO_RUN

    def next_supertype(self, thread: JavaThread, klass: JavaClass) -> JavaClass | None:
        return next(
            (each for each in supertypes_first(klass) if each.state not in (INITIALIZED, thread.index)), None
        )

    def complete(self, thread: JavaThread, klass: JavaClass, failure: JavaObject | None) -> None:
        """Steps 10 and 12."""
        klass.state = ERRONEOUS if failure else INITIALIZED
        self._vm.scheduler.wake_all(AWAITING_CLASS, self._vm.heap.roots.get(klass.mirror))
        self._vm.observer.initialized(thread, klass, failure)
        if failure:
            klass.statics_object.write(REFERENCE, Statics.failure.offset, self._epitaph(thread, failure))

    def _epitaph(self, thread: JavaThread, failure: JavaObject) -> JavaObject:
        """The cause that later users are shown. Like HotSpot's, it keeps only the text and the trace."""
        classes = self._vm.classes
        error = classes.new_instance(classes.boot("java/lang/ExceptionInInitializerError"))
        error["detailMessage"] = f'Exception {JavaError.of(failure)} [in thread "{thread.name}"]'
        for field in ("backtrace", "depth"):
            error[field] = failure[field]
        return error
