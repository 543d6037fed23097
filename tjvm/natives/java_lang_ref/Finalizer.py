"""java.lang.ref.Finalizer."""

from __future__ import annotations

from tjvm.natives.registry import native
from tjvm.threads.thread import JavaThread


@native("isFinalizationEnabled")
def is_enabled(thread: JavaThread) -> bool:
    """As HotSpot with --finalization=disabled: `finalize` is never called, which the language allows."""
    return False
