"""java.lang.Shutdown."""

import trio

from tjvm.natives.registry import native
from tjvm.threads.thread import JavaThread


@native("beforeHalt")
def before_halt(thread: JavaThread) -> None:
    """HotSpot tells its flight recorder here."""


@native("halt0")
async def halt(thread: JavaThread, status: int) -> None:
    thread.vm.halt(status & 0xFF)
    await trio.sleep_forever()
