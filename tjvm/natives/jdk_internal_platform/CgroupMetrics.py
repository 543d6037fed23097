"""jdk.internal.platform.CgroupMetrics."""

from typing import TYPE_CHECKING

from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.threads.thread import JavaThread


@native("isUseContainerSupport")
def uses_container_limits(thread: JavaThread) -> bool:
    """tjvm sizes itself by the machine, so the management beans report on the machine too."""
    return False
