"""jdk.internal.vm.ContinuationSupport."""

from tjvm.natives.registry import native
from tjvm.threads.thread import JavaThread


@native("isSupported0")
def is_supported(thread: JavaThread) -> bool:
    """The library then binds each virtual thread to a thread of its own, which here is just a Trio task."""
    return False
