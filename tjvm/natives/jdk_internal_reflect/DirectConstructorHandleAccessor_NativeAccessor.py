"""Constructor.newInstance where the library cannot use a method handle."""

from typing import TYPE_CHECKING

from tjvm.classes.errors import JavaError
from tjvm.classfile import flags
from tjvm.natives import reflection
from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread


@native("newInstance0")
async def new_instance(thread: JavaThread, reflected: JavaObject, arguments: JavaObject | None) -> JavaObject:
    constructor = reflection.method_of(reflected)
    klass = constructor.holder
    await thread.initialize(klass)
    if klass.access & flags.ABSTRACT:
        raise JavaError("java/lang/InstantiationException", klass.java_name)
    instance = klass.area.new_instance(klass)
    await reflection.invoke(thread, reflected, constructor, instance, arguments)
    return instance
