"""java.lang.StackTraceElement."""

from __future__ import annotations

from tjvm.classes.members import JavaMethod
from tjvm.classes.objects import JavaObject
from tjvm.engine.backtrace import FROM_HIDDEN
from tjvm.natives.java_lang.StackFrameInfo import method_of
from tjvm.natives.registry import native
from tjvm.threads.thread import JavaThread
from tjvm.threads.throwing import capture_backtrace


def backtrace_frames(backtrace: JavaObject) -> list[tuple[JavaMethod, int]]:
    """The method and bytecode index of each frame that the kernel captured."""
    words = backtrace.elements()
    methods = map(backtrace.area.method_at, words[::2])
    pcs = (pc % FROM_HIDDEN for pc in words[1::2])
    return [(method, max(pc - method.code, 0)) for method, pc in zip(methods, pcs, strict=True)]


def fill_element(element: JavaObject, method: JavaMethod, bci: int) -> None:
    holder, area = method.holder, element.area
    element["declaringClass"] = holder.java_name
    element["methodName"] = area.strings.intern(area.strings.new(method.name))
    element["fileName"] = holder.file.source_file
    element["lineNumber"] = method.line_at(bci)
    # The class may have been unloaded since, and the library needs one to decide how to print the frame.
    mirror = area.from_root(holder.mirror) or area.boot("java/lang/Object").mirror_object
    element["declaringClassObject"] = mirror
    if mirror.reflected is not holder:
        return
    if loader := mirror["classLoader"]:
        element["classLoaderName"] = loader["name"]
    if (module := mirror["module"]) and module["name"]:
        element["moduleName"] = module["name"]
        version = module["descriptor"] and module["descriptor"]["version"]
        element["moduleVersion"] = version and version["version"]


def stack_trace_of(thread: JavaThread) -> JavaObject:
    classes, elements = thread.vm.classes, []
    for method, bci in backtrace_frames(capture_backtrace(thread)):
        elements.append(classes.new_instance(classes.boot("java/lang/StackTraceElement")))
        fill_element(elements[-1], method, bci)
    return classes.array_from("[Ljava/lang/StackTraceElement;", elements)


@native("initStackTraceElements")
def init_elements(thread: JavaThread, elements: JavaObject, backtrace: JavaObject, depth: int) -> None:
    for element, (method, bci) in zip(elements.elements(), backtrace_frames(backtrace), strict=False):
        fill_element(element, method, bci)


@native("initStackTraceElement")
def init_element(thread: JavaThread, element: JavaObject, frame: JavaObject) -> None:
    fill_element(element, method_of(frame), frame["bci"])
