"""jdk.internal.vm.ForeignLinkerSupport."""

from tjvm.natives.registry import native
from tjvm.threads.thread import JavaThread


@native("isSupported0")
def is_supported(thread: JavaThread) -> bool:
    """Addresses are offsets into the region, which foreign code could not use."""
    return False
