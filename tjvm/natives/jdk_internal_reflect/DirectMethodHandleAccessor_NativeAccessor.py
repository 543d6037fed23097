"""Method.invoke where the library cannot use a method handle, as before java.lang.invoke is ready."""

from typing import TYPE_CHECKING

from tjvm.classes.errors import JavaError
from tjvm.classes.lookup import select_method
from tjvm.natives import reflection
from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread


@native("invoke0")
async def invoke(
    thread: JavaThread, reflected: JavaObject, receiver: JavaObject | None, arguments: JavaObject | None
) -> JavaObject | None:
    method = reflection.method_of(reflected)
    await thread.initialize(method.holder)
    if not method.is_static:
        if receiver is None:
            raise JavaError("java/lang/NullPointerException")
        if not receiver.klass.is_subtype_of(method.holder):
            message = f"object of type {receiver.klass} is not an instance of {method.holder}"
            raise JavaError("java/lang/IllegalArgumentException", message)
        method = select_method(receiver.klass, method)
    return await reflection.invoke(thread, reflected, method, receiver, arguments)
