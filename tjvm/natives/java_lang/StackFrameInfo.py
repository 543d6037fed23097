"""java.lang.StackFrameInfo: one frame that a StackWalker has seen."""

from typing import TYPE_CHECKING

from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.classes.members import JavaMethod
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread


def method_of(info: JavaObject) -> JavaMethod:
    return info.area.method_at(info["classOrMemberName"]["vm$target"])


@native("expandStackFrameInfo")
def expand(thread: JavaThread, this: JavaObject) -> None:
    method = method_of(this)
    this["name"] = thread.vm.classes.strings.literal(method.name)
    this["type"] = this["type"] or method.descriptor
