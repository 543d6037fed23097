"""java.lang.String."""

from __future__ import annotations

from tjvm.classes.objects import JavaObject
from tjvm.natives.registry import native
from tjvm.threads.thread import JavaThread


@native("intern")
def intern(thread: JavaThread, this: JavaObject) -> JavaObject:
    return thread.vm.classes.strings.intern(this)
