"""`--trace` and `-verbose`: a plain line for each thing that the VM does."""

from __future__ import annotations

from tjvm.classes.java_class import JavaClass
from tjvm.classes.objects import JavaObject
from tjvm.classes.wording import loader_name
from tjvm.engine.frames import StackFrame
from tjvm.threads import records
from tjvm.threads.dump import printable
from tjvm.threads.observer import Observer
from tjvm.threads.runtime import Runtime
from tjvm.threads.thread import JavaThread
from tjvm.threads.waits import wait_of

_LOCK_STATES = (records.ENTERING, records.WAITING, records.PARKED)


class Narrator(Observer):
    """Tells of the program's own classes and threads: the library's would drown them."""

    def __init__(self, vm: Runtime) -> None:
        super().__init__(vm)
        self._kinds = vm.settings.trace

    def tell(self, kind: str, text: str, thread: JavaThread | None = None) -> None:
        if kind in self._kinds and not (thread and thread.service):
            self.vm.say(
                printable(f"[{kind}] {thread} {text}{_where(thread)}" if thread else f"[{kind}] {text}")
            )

    def defined(self, klass: JavaClass) -> None:
        if klass.application and not klass.is_hidden:
            self.tell(
                "load", f"loads {klass} with loader {loader_name(klass.loader)}", self.vm.scheduler.current
            )

    def initializing(self, thread: JavaThread, klass: JavaClass) -> None:
        if klass.application and not klass.is_hidden:
            self.tell("init", f"begins to initialise {klass}", thread)

    def initialized(self, thread: JavaThread, klass: JavaClass, failure: JavaObject | None) -> None:
        if klass.application and not klass.is_hidden:
            self.tell(
                "init",
                f"failed to initialise {klass}: {failure.klass}" if failure else f"has initialised {klass}",
                thread,
            )

    def blocked(self, thread: JavaThread) -> None:
        if thread.state == records.AWAITING_CLASS:
            self.tell("init", wait_of(thread).text, thread)
        elif thread.state in _LOCK_STATES:
            self.tell("lock", wait_of(thread).text, thread)

    def started(self, parent: JavaThread, child: JavaThread) -> None:
        if not child.service:
            self.tell("switch", f"starts {child}", parent)

    def terminated(self, thread: JavaThread) -> None:
        self.tell("switch", "ends", thread)

    def switched(self, previous: JavaThread | None, chosen: JavaThread) -> None:
        self.tell("switch", "gets the turn", chosen)


def _where(thread: JavaThread) -> str:
    def is_users(frame: StackFrame) -> bool:
        return bool(frame.java_method.holder.application) and not frame.is_hidden

    frame = next(filter(is_users, thread.frames()), None)
    return f", at {frame}" if frame else ""


def narrate(vm: Runtime) -> None:
    vm.observer = narrator = Narrator(vm)
    vm.classes.loaders.on_define.append(narrator.defined)
    if "gc" in vm.settings.trace:
        vm.heap.narrate = lambda text: narrator.tell("gc", text)
    if "tlab" in vm.settings.trace:
        _narrate_refills(vm, narrator)
    if "gc" in vm.target.verbose:
        vm.heap.narrate = lambda text: _log("gc", text)
    if "class" in vm.target.verbose:
        for address in vm.classes.loaders.boot.classes.values():
            _log_loaded(vm.classes.at(address))
        vm.classes.loaders.on_define.append(_log_loaded)
        vm.classes.loaders.unloading.on_unload.append(_log_unloaded)


def _narrate_refills(vm: Runtime, narrator: Narrator) -> None:
    """A refill does not trap, so it is noticed when the kernel next does."""
    resume = vm.resume

    def resume_and_tell(address: int) -> int:
        thread = vm.scheduler.current
        assert thread
        before, trap = thread.tlab_refills, resume(address)
        if refills := thread.tlab_refills - before:
            start, size = thread.tlab_start, thread.tlab_limit - thread.tlab_start
            taken = "a TLAB" if refills == 1 else f"{refills} TLABs, the last"
            narrator.tell("tlab", f"took {taken} of {size} bytes at {start:#x}, by CAS", thread)
        return trap

    vm.resume = resume_and_tell


def _log(tags: str, text: str) -> None:
    """-verbose writes to standard output, as HotSpot's does."""
    print(printable(f"[info][{tags}] {text}"), flush=True)


def _log_loaded(klass: JavaClass) -> None:
    if klass.has_file:
        source = klass.source or f"jrt:/{klass.area.library.module_of(klass.package)}"
        _log("class,load", f"{klass} source: {source}")


def _log_unloaded(klass: JavaClass) -> None:
    _log("class,unload", f"unloading class {klass}")
