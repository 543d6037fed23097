"""java.lang.invoke.VarHandle. Calls in bytecode are linked, so only reflection gets here."""

from typing import TYPE_CHECKING, Any

from tjvm.classes.errors import JavaError
from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread

_UPDATES = (
    "compareAndExchange",
    "getAndSet",
    "getAndAdd",
    "getAndBitwiseOr",
    "getAndBitwiseAnd",
    "getAndBitwiseXor",
)


@native(
    *("get", "getVolatile", "getOpaque", "getAcquire", "set", "setVolatile", "setOpaque", "setRelease"),
    *("compareAndSet", *(f"weakCompareAndSet{order}" for order in ("", "Plain", "Acquire", "Release"))),
    *(f"{update}{order}" for update in _UPDATES for order in ("", "Acquire", "Release")),
)
def access(thread: JavaThread, this: JavaObject, arguments: JavaObject | None) -> Any:
    message = "VarHandle access mode methods cannot be invoked reflectively"
    raise JavaError("java/lang/UnsupportedOperationException", message)
