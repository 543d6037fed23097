"""java.lang.ProcessHandleImpl.Info."""

import contextlib
import os
from pathlib import Path
from typing import TYPE_CHECKING

from tjvm.natives.host.calls import decoded
from tjvm.natives.host.processes import facts_of
from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread


@native("info0")
def describe(thread: JavaThread, this: JavaObject, pid: int) -> None:
    """What cannot be learnt is left unset."""
    if facts := facts_of(pid):
        this["totalTime"], this["startTime"] = facts.cpu_nanoseconds, facts.started
    folder = Path(f"/proc/{pid}")
    with contextlib.suppress(OSError, KeyError):
        this["user"] = folder.owner()
    with contextlib.suppress(OSError):
        words = decoded((folder / "cmdline").read_bytes()).split("\0")[:-1]
        with contextlib.suppress(OSError):
            this["command"] = command = os.readlink(folder / "exe")
            words[:1] = [command] if words else []
        if words:
            this["command"], this["commandLine"] = words[0], " ".join(words)
        if words[1:]:
            this["arguments"] = thread.vm.classes.array_from("[Ljava/lang/String;", words[1:])
