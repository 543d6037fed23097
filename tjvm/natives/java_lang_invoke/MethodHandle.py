"""java.lang.invoke.MethodHandle. Calls in bytecode are linked, so only reflection gets here."""

from typing import TYPE_CHECKING

from tjvm.classes.errors import JavaError
from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread


@native("invoke", "invokeExact")
def invoke(thread: JavaThread, this: JavaObject, arguments: JavaObject | None) -> JavaObject:
    raise JavaError("java/lang/UnsupportedOperationException", "cannot reflectively invoke MethodHandle")
