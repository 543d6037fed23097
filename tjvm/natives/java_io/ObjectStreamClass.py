"""java.io.ObjectStreamClass."""

from typing import TYPE_CHECKING

from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.classes.java_class import JavaClass
    from tjvm.threads.thread import JavaThread


@native("initNative")
def init_native(thread: JavaThread) -> None:
    """The library's C code looks up an exception class here."""


@native("hasStaticInitializer")
async def has_static_initializer(thread: JavaThread, klass: JavaClass) -> bool:
    await thread.initialize(klass)  # as asking through JNI does
    return klass.declared_method("<clinit>", "()V") is not None
