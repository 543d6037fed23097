"""jdk.internal.reflect.Reflection: who is calling, and what they may see."""

from itertools import islice
from typing import TYPE_CHECKING

from tjvm.classes.nests import nest_host
from tjvm.classes.records import PASSES_CALLS_ON
from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.classes.java_class import JavaClass
    from tjvm.threads.thread import JavaThread

_WRITTEN_FLAGS = 0x7FFF


@native("getCallerClass")
def get_caller_class(thread: JavaThread) -> JavaClass | None:
    """The top frames are this method's own, and that of the method that asks."""
    callers = (frame.java_method for frame in islice(thread.frames(), 2, None))
    return next((method.holder for method in callers if not method.traits & PASSES_CALLS_ON), None)


@native("getClassAccessFlags")
def get_class_access_flags(thread: JavaThread, klass: JavaClass) -> int:
    return 0 if klass.is_array else klass.access & _WRITTEN_FLAGS


@native("areNestMates")
async def are_nest_mates(thread: JavaThread, current: JavaClass, member: JavaClass) -> bool:
    return await nest_host(thread, current) is await nest_host(thread, member)
