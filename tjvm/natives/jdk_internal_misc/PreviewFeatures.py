"""jdk.internal.misc.PreviewFeatures."""

from tjvm.natives.registry import native
from tjvm.threads.thread import JavaThread


@native("isPreviewEnabled")
def is_enabled(thread: JavaThread) -> bool:
    return thread.vm.target.enable_preview
