"""Stopped threads and thrown exceptions, as the model describes them."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import TYPE_CHECKING

from tjvm.classes.records import HIDDEN
from tjvm.classfile.bytecode import decode
from tjvm.classfile.null_messages import describe_null
from tjvm.explore.model import Failure, Frame, ThreadState, Thrown, Wait
from tjvm.explore.modes import is_users
from tjvm.natives.java_lang.StackTraceElement import backtrace_frames
from tjvm.threads import records
from tjvm.threads.waits import wait_of

if TYPE_CHECKING:
    from tjvm.classes.java_class import JavaClass
    from tjvm.classes.members import JavaMethod
    from tjvm.classes.objects import JavaObject
    from tjvm.explore.actor import Actor
    from tjvm.explore.names import Names
    from tjvm.threads.thread import JavaThread

DRIVER_SOURCE = "tjvm"  # of a main class that tjvm wrote itself

_DEEPEST_STACK, _LONGEST_CHAIN = 64, 16
_TRIGGERS = {
    "new": "new",
    "getstatic": "static field",
    "putstatic": "static field",
    "invokestatic": "static method",
}
_WAITS = {
    records.ENTERING: "monitor",
    records.WAITING: "wait",
    records.AWAITING_CLASS: "initialization",
    records.PARKED: "park",
    records.SLEEPING: "sleep",
}


def frame_at(method: JavaMethod, bci: int) -> Frame:
    holder = method.holder
    own = is_users(holder) and holder.source != DRIVER_SOURCE
    file = holder.file.source_file or "" if own else ""
    return Frame(holder.java_name, method.name, file, method.line_at(max(bci, 0)) if own else -1, own)


def failure_of(actor: Actor, exception: JavaObject) -> Failure:
    return Failure(actor.id, tuple(islice(_chain(exception), _LONGEST_CHAIN)))


def _chain(exception: JavaObject | None) -> Iterator[Thrown]:
    while exception:
        message, backtrace = exception["detailMessage"], exception["backtrace"]
        frames = backtrace_frames(backtrace)[:_DEEPEST_STACK] if backtrace else []
        text = message.text if message else None
        if text is None and exception.klass.name == "java/lang/NullPointerException" and frames:
            text = _null_message(*frames[0])
        yield Thrown(exception.klass.java_name, text, tuple(frame_at(*each) for each in frames))
        fields = (field for klass in exception.klass.ancestors for field in klass.fields)
        wrapped = (
            exception.get(f) for f in fields if f.name in ("cause", "target") and f.descriptor == _THROWABLE
        )
        exception = next((cause for cause in wrapped if cause and cause != exception), None)


_THROWABLE = "Ljava/lang/Throwable;"


def _null_message(method: JavaMethod, bci: int) -> str | None:
    return None if method.is_native else describe_null(method.holder.file, method.info, bci)


def why_initializing(thread: JavaThread, klass: JavaClass) -> str:
    """The thread is in Glue.claim, which Glue.initialize has called."""
    frames = list(islice(thread.frames(), 2, _DEEPEST_STACK))
    caller = frames[0].java_method
    if caller.holder is thread.vm.glue and caller.name == "runMain":
        return "main class"
    if caller.holder is thread.vm.glue and caller.name == "initialize":
        if "$$Lambda" in frames[0].local("L", 0).reflected.name:
            return "lambda"
        return "default method" if klass.is_interface else "superclass"
    if caller.holder.application and caller.info.code:
        return _TRIGGERS.get(decode(caller.info.code.bytecode, frames[0].bci).mnemonic, "reflection")
    return "reflection"


def thread_state(actor: Actor, actors: Mapping[JavaThread, Actor], names: Names) -> ThreadState:
    thread = actor.thread
    if actor.ended:
        return ThreadState(actor.id, actor.name, ended=True)
    frames = list(islice(thread.frames(), 4096))
    visible = [frame for frame in frames if not frame.java_method.traits & HIDDEN][:_DEEPEST_STACK]
    glue = thread.vm.glue.method("initialize", "(Ljava/lang/Class;)V")
    begun = (frame.local("L", 0).reflected for frame in reversed(frames) if frame.method == glue.address)
    return ThreadState(
        actor.id,
        actor.name,
        daemon=bool(thread.daemon),
        wait=_wait(actor, actors, names),
        stack=tuple(frame_at(frame.java_method, frame.bci) for frame in visible),
        monitors=tuple(map(names.of, thread.held_monitors())),
        initializing=tuple(dict.fromkeys(klass.java_name for klass in begun if klass.state == thread.index)),
    )


def _wait(actor: Actor, actors: Mapping[JavaThread, Actor], names: Names) -> Wait | None:
    if actor.state not in _WAITS:
        return None
    kind, (_, blocker, owner) = _WAITS[actor.state], wait_of(actor.thread)
    if owner and kind in ("wait", "park"):
        kind = "join" if kind == "wait" else "lock"
    if blocker and blocker.klass.name == "java/util/concurrent/FutureTask":
        owner = actor.thread.vm.threads.of(blocker["runner"])
    if blocker and kind == "initialization":
        subject = subject_class = blocker.reflected.java_name
    else:
        subject, subject_class = (names.of(blocker), blocker.klass.java_name) if blocker else ("", "")
    return Wait(
        kind,
        subject,
        subject_class,
        actors[owner].id if owner and owner in actors else "",
        bool(actor.deadline),
    )
