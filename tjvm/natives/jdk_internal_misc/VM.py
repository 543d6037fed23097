"""jdk.internal.misc.VM."""

import os

from tjvm.classes.objects import JavaObject
from tjvm.natives.registry import native
from tjvm.threads.thread import JavaThread


@native("initialize")
def initialize(thread: JavaThread) -> None:
    """HotSpot registers natives here."""


@native("getNanoTimeAdjustment")
def nanoseconds_since(thread: JavaThread, seconds: int) -> int:
    difference = thread.vm.scheduler.strategy.clock.since_epoch() - seconds * 10**9
    return difference if abs(difference) < 2**32 * 10**9 else -1


@native("getRuntimeArguments")
def runtime_arguments(thread: JavaThread) -> list[str]:
    return list(thread.vm.target.vm_options)


@native("latestUserDefinedLoader0")
def latest_user_defined_loader(thread: JavaThread) -> JavaObject | None:
    holders = (frame.java_method.holder for frame in thread.frames())
    return next((holder.loader.java_object for holder in holders if holder.application), None)


def _identity(name: str) -> None:
    @native(name)
    def ask(thread: JavaThread) -> int:
        return int(getattr(os, name)())


for _name in ("getuid", "geteuid", "getgid", "getegid"):
    _identity(_name)
