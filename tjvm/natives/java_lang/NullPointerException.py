"""java.lang.NullPointerException."""

from tjvm.classes.objects import JavaObject
from tjvm.classfile.null_messages import describe_null
from tjvm.engine.backtrace import FROM_HIDDEN
from tjvm.natives.java_lang.StackTraceElement import backtrace_frames
from tjvm.natives.registry import native
from tjvm.threads.thread import JavaThread


@native("getExtendedNPEMessage")
def extended_message(thread: JavaThread, this: JavaObject) -> str | None:
    frames = this["backtrace"] and backtrace_frames(this["backtrace"])
    if not frames or frames[0][0].is_native or this["backtrace"][1] & FROM_HIDDEN:
        return None
    method, bci = frames[0]
    return describe_null(method.holder.file, method.info, bci)
