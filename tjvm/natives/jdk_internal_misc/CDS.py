"""jdk.internal.misc.CDS. There is no archive of HotSpot's kind, and the library manages without."""

from tjvm.classes.objects import JavaObject
from tjvm.natives.registry import native
from tjvm.threads.thread import JavaThread


@native("getCDSConfigStatus", "getRandomSeedForDumping")
def not_archiving(thread: JavaThread) -> int:
    return 0


@native("initializeFromArchive")
def initialize_from_archive(thread: JavaThread, klass: JavaObject) -> None:
    """Leaves the class's archived fields null."""


@native("needsClassInitBarrier0")
def needs_initialization_barrier(thread: JavaThread, klass: JavaObject) -> bool:
    return False
