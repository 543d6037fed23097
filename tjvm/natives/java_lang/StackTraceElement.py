"""java.lang.StackTraceElement."""

from tjvm.classes.java_class import JavaClass
from tjvm.classes.members import JavaMethod
from tjvm.classes.objects import JavaObject
from tjvm.engine.backtrace import FROM_HIDDEN
from tjvm.natives.java_lang.StackFrameInfo import method_of
from tjvm.natives.registry import native
from tjvm.threads.runtime import Runtime
from tjvm.threads.thread import JavaThread
from tjvm.threads.throwing import capture_backtrace


def backtrace_frames(backtrace: JavaObject) -> list[tuple[JavaMethod, int]]:
    """The method and bytecode index of each frame that the kernel captured."""
    words = backtrace.elements()
    methods = map(backtrace.area.method_at, words[::2])
    pcs = (pc % FROM_HIDDEN for pc in words[1::2])
    return [(method, max(pc - method.code, 0)) for method, pc in zip(methods, pcs, strict=True)]


class _Describer:
    """Fills in elements. All but the line is the same for each frame of a method, and is kept."""

    def __init__(self, vm: Runtime) -> None:
        self._vm = vm
        self.element_class = vm.classes.boot("java/lang/StackTraceElement")
        self._line_at = self.element_class.field("lineNumber").offset
        self._known: dict[int, list[tuple[int, int]]] = vm.region.mirrored({})  # (field's offset, root)

    def fill(self, element: JavaObject, method: JavaMethod, bci: int) -> None:
        heap = self._vm.heap
        # The class may have been unloaded since, and the library needs one to decide how to print the frame.
        if not heap.roots.get(method.holder.mirror):
            fields = self._describe(method, self._vm.classes.boot("java/lang/Object"))
        elif not (fields := self._known.get(method.address, [])):
            fields = self._known[method.address] = self._describe(method, method.holder)
        for offset, root in fields:
            heap.write_reference(element.address + offset, heap.roots.get(root))
        heap.region.i32[element.address + self._line_at >> 2] = method.line_at(bci)

    def _describe(self, method: JavaMethod, loaded: JavaClass) -> list[tuple[int, int]]:
        holder = method.holder
        texts = {
            "declaringClass": holder.java_name,
            "methodName": method.name,
            "fileName": holder.file.source_file,
        }
        if loaded is holder:
            texts |= _origin(holder.mirror_object)
        strings = self._vm.classes.strings
        roots = {name: strings.literal_root(text) for name, text in texts.items() if text is not None}
        roots["declaringClassObject"] = loaded.mirror
        return [(self.element_class.field(name).offset, root) for name, root in roots.items()]


def _origin(mirror: JavaObject) -> dict[str, str | None]:
    def text_at(*path: str) -> str | None:
        found = mirror
        for name in path:
            found = found and found[name]
        return found.text if found else None

    return {
        "classLoaderName": text_at("classLoader", "name"),
        "moduleName": text_at("module", "name"),
        "moduleVersion": text_at("module", "descriptor", "version", "version"),
    }


def stack_trace_of(thread: JavaThread) -> JavaObject:
    classes, describer, elements = thread.vm.classes, thread.vm.part(_Describer), []
    for method, bci in backtrace_frames(capture_backtrace(thread)):
        elements.append(classes.new_instance(describer.element_class))
        describer.fill(elements[-1], method, bci)
    return classes.array_from("[Ljava/lang/StackTraceElement;", elements)


@native("initStackTraceElements")
def init_elements(thread: JavaThread, elements: JavaObject, backtrace: JavaObject, depth: int) -> None:
    describer = thread.vm.part(_Describer)
    for element, (method, bci) in zip(elements.elements(), backtrace_frames(backtrace), strict=False):
        describer.fill(element, method, bci)


@native("initStackTraceElement")
def init_element(thread: JavaThread, element: JavaObject, frame: JavaObject) -> None:
    thread.vm.part(_Describer).fill(element, method_of(frame), frame["bci"])
