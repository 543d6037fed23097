"""java.lang.ProcessEnvironment."""

import os
from typing import TYPE_CHECKING

from tjvm.natives.host.host import host_of
from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.threads.thread import JavaThread


@native("environ")
def environment(thread: JavaThread) -> list[bytes]:
    return [os.fsencode(text) for pair in host_of(thread).environment.items() for text in pair]
