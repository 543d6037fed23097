"""java.lang.Object. The kernel does the common cases of clone and notify."""

from tjvm.classes.errors import JavaError
from tjvm.classes.objects import JavaObject
from tjvm.natives.registry import native
from tjvm.threads.thread import JavaThread


@native("wait0")
def wait(thread: JavaThread, this: JavaObject, milliseconds: int) -> None:
    if milliseconds < 0:
        raise JavaError("java/lang/IllegalArgumentException", "timeout value is negative")
    thread.vm.monitors.wait(thread, this, milliseconds * 10**6 or None)


@native("notify")
def notify(thread: JavaThread, this: JavaObject) -> None:
    thread.vm.monitors.notify(thread, this, everyone=False)


@native("notifyAll")
def notify_all(thread: JavaThread, this: JavaObject) -> None:
    thread.vm.monitors.notify(thread, this, everyone=True)


@native("clone")
def refuse_clone(thread: JavaThread, this: JavaObject) -> JavaObject:
    raise JavaError("java/lang/CloneNotSupportedException", this.klass.java_name)
