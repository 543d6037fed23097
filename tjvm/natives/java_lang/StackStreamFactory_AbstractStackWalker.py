"""StackWalker. A walk's anchor is the address of an argument of callStackWalk, which holds its place."""

from typing import TYPE_CHECKING

from tjvm.classes.records import HIDDEN
from tjvm.engine import glue
from tjvm.engine.frames import StackFrame, read_value, write_value
from tjvm.engine.records import Frame
from tjvm.heap.layout import Slot
from tjvm.natives.java_lang_invoke.MethodHandleNatives import method_flags
from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.classes.members import JavaMethod
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread

CLASS_INFO_ONLY, SHOW_HIDDEN_FRAMES = 0x2, 0x20
_MEMBER_FLAGS = 0xFFFFFF  # of ClassFrameInfo.flags; the library keeps the others
_WALKERS = ("java/lang/StackWalker", "java/lang/StackStreamFactory$AbstractStackWalker")
_SKIP_ARGUMENT = 2


@native("callStackWalk")
async def call_stack_walk(
    thread: JavaThread,
    this: JavaObject,
    mode: int,
    skip: int,
    scope: JavaObject | None,
    continuation: JavaObject | None,
    end: int,
    start: int,
    infos: JavaObject,
) -> JavaObject | None:
    classes = thread.vm.classes
    anchor = next(thread.frames()).locals_address + _SKIP_ARGUMENT * Slot.SIZE
    first = next(
        frame
        for frame in thread.frames()
        if not any(each.name in _WALKERS for each in frame.java_method.holder.ancestors)
    )
    write_value(classes, "I", anchor, thread.stack_end - first.address - skip * Frame.SIZE)
    count = fetch_frames(thread, this, mode, anchor, 0, end, start, infos)
    consume = classes.boot(_WALKERS[1]).method("doStackWalk", "(JIIII)Ljava/lang/Object;")
    result: JavaObject | None = await thread.call(consume, this, anchor, skip, count, start, start + count)
    return result


@native("fetchStackFrames")
def fetch_frames(
    thread: JavaThread,
    this: JavaObject,
    mode: int,
    anchor: int,
    last_count: int,
    end: int,
    start: int,
    infos: JavaObject,
) -> int:
    classes, index = thread.vm.classes, start
    left = read_value(classes, "I", anchor)
    while left > 0 and index < end:
        frame = StackFrame(classes, thread.stack_end - left)
        method, left = frame.java_method, left - Frame.SIZE
        if not method.traits & HIDDEN or (mode & SHOW_HIDDEN_FRAMES and method.holder.name != glue.NAME):
            _describe(infos[index], method, None if mode & CLASS_INFO_ONLY else frame.bci)
            index += 1
    write_value(classes, "I", anchor, left)
    return index - start


def _describe(info: JavaObject, method: JavaMethod, bci: int | None) -> None:
    info["flags"] = info["flags"] & ~_MEMBER_FLAGS | method_flags(method)
    if bci is None:
        info["classOrMemberName"] = method.holder
        return
    name = info.area.new_instance(info.area.boot("java/lang/invoke/ResolvedMethodName"))
    name["vmholder"], name["vm$target"] = method.holder, method.address
    info["classOrMemberName"], info["bci"] = name, bci
