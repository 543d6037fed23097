"""Turns a JavaError into the exception object that a thread throws."""

from typing import TYPE_CHECKING

from tjvm.classes.errors import JavaError
from tjvm.engine import backtrace
from tjvm.heap.layout import ArrayHeader

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.runtime import Runtime
    from tjvm.threads.thread import JavaThread

OUT_OF_MEMORY, STACK_OVERFLOW = "java/lang/OutOfMemoryError", "java/lang/StackOverflowError"


class LastResort:
    """The error for when there is no room even for an error."""

    def __init__(self, vm: Runtime) -> None:
        error = vm.classes.new_instance(vm.classes.boot(OUT_OF_MEMORY))
        error["detailMessage"] = "Java heap space"
        self.root = vm.heap.roots.add(error.address)


async def materialize(thread: JavaThread, error: JavaError) -> JavaObject:
    if error.thrown:
        return error.thrown
    if error.class_name in (OUT_OF_MEMORY, STACK_OVERFLOW):
        return _without_running_java(thread, error)
    try:
        if error.message is None:
            exception = await thread.new(error.class_name)
        else:
            exception = await thread.new(error.class_name, "(Ljava/lang/String;)V", error.message)
    except JavaError as worse:
        return await materialize(thread, worse)
    if error.cause:
        exception["cause"] = error.cause
    return exception


def capture_backtrace(thread: JavaThread, exception_class: int = 0) -> JavaObject:
    """An int[] of the (method, PC) of each visible frame."""
    classes, capture = thread.vm.classes, thread.vm.kernel[backtrace.capture]
    exception_class = exception_class or classes.boot("[I").address  # no frame is building one of these
    pairs = classes.new_array(classes.boot("[I"), 2 * capture(thread.address, thread.fp, exception_class, 0))
    capture(thread.address, thread.fp, exception_class, pairs.address + ArrayHeader.SIZE)
    return pairs


def _without_running_java(thread: JavaThread, error: JavaError) -> JavaObject:
    classes = thread.vm.classes
    try:
        exception = classes.new_instance(classes.boot(error.class_name))
        exception["detailMessage"] = error.message
        exception["backtrace"] = pairs = capture_backtrace(thread)
    except JavaError:
        last_resort = classes.from_root(thread.vm.part(LastResort).root)
        assert last_resort
        return last_resort
    exception["depth"] = pairs.length // 2
    return exception
