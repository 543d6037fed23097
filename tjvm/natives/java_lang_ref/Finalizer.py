"""java.lang.ref.Finalizer."""

from tjvm.classes.objects import JavaObject
from tjvm.natives.registry import native
from tjvm.threads.thread import JavaThread


@native("isFinalizationEnabled")
def is_enabled(thread: JavaThread) -> bool:
    """Not until the first object needs it: see vm.finalization."""
    return False


@native("reportComplete")
def report_complete(thread: JavaThread, finalized: JavaObject) -> None:
    """HotSpot counts these for its flight recorder."""
