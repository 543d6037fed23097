"""jdk.internal.misc.ScopedMemoryAccess."""

from itertools import islice

from tjvm.classes.members import JavaMethod
from tjvm.classes.objects import JavaObject
from tjvm.natives.registry import native
from tjvm.threads.records import SLEEPING
from tjvm.threads.thread import JavaThread


@native("closeScope0")
def close_scope(thread: JavaThread, this: JavaObject, session: JavaObject, error: JavaObject) -> None:
    """A thread that has checked the session and not yet made its access would touch freed memory.

    Those accesses are short and never block, so the closing thread waits them out."""
    for other in thread.vm.threads:
        if other is not thread and any(_is_scoped(frame.java_method) for frame in islice(other.frames(), 10)):
            thread.vm.scheduler.block(thread, SLEEPING, timeout=0)
            return


def _is_scoped(method: JavaMethod) -> bool:
    return "Ljdk/internal/misc/ScopedMemoryAccess$Scoped;" in method.info.annotation_types
