"""`--trace` and `-verbose`: a plain line for each thing that the VM does."""

import hashlib

from tjvm import cache, progress
from tjvm.classes.java_class import JavaClass
from tjvm.classes.objects import JavaObject
from tjvm.classes.wording import loader_name
from tjvm.codegen.native import target_key
from tjvm.codegen.values import I32, I64
from tjvm.engine.frames import StackFrame
from tjvm.threads import records
from tjvm.threads.dump import printable
from tjvm.threads.observer import Observer
from tjvm.threads.runtime import Runtime
from tjvm.threads.thread import JavaThread
from tjvm.threads.waits import describe, wait_of
from tjvm.vm.lock_records import CALLED, FREED, LOG, NOTES, NOTIFIED_NOBODY, TAKEN, LockLog, LockNote
lazy from tjvm.vm import lock_log

_LOCK_STATES = (records.ENTERING, records.WAITING, records.PARKED)
_NOTING = "note_locks"
_MONITOR_TEXTS = {
    TAKEN: ("takes the monitor of {}", "takes the monitor of {} once more"),
    FREED: ("frees the monitor of {}", "leaves the monitor of {}, and still holds it"),
    NOTIFIED_NOBODY: ("notifies {}, on which no thread waits",),
}
_EXPLICIT_LOCKING = {"lock": "locks", "lockInterruptibly": "locks", "tryLock": "locks", "unlock": "unlocks"}


class Narrator(Observer):
    """Tells of the program's own classes and threads: the library's would drown them."""

    def __init__(self, vm: Runtime) -> None:
        super().__init__(vm)
        self._kinds = vm.settings.trace

    def tell(self, kind: str, text: str, thread: JavaThread | None = None, place: str = "") -> None:
        if kind in self._kinds and not (thread and thread.service):
            told = f"{thread} {text}{place or _where(thread)}" if thread else text
            self.vm.say(f"[{kind}] " + printable(told).replace("\n", "\\n"))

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
    if "lock" in vm.settings.trace:
        _narrate_locks(vm, narrator)
    if "tlab" in vm.settings.trace:
        _narrate_refills(vm, narrator)
    if "gc" in vm.target.verbose:
        vm.heap.narrate = lambda text: _log("gc", text)
    if "class" in vm.target.verbose:
        for address in vm.classes.loaders.boot.classes.values():
            _log_loaded(vm.classes.at(address))
        vm.classes.loaders.on_define.append(_log_loaded)
        vm.classes.loaders.unloading.on_unload.append(_log_unloaded)


def _narrate_locks(vm: Runtime, narrator: Narrator) -> None:
    """Uncontended locking does not trap, so an interpreter of its own takes notes."""

    def build() -> bytes:
        return lock_log.build(_NOTING)

    sources = (
        f"{vm.kernel.source_key} {cache.source_key('vm/lock_log.py', 'vm/lock_records.py')} {target_key()}"
    )
    key = hashlib.sha256(sources.encode()).hexdigest()
    vm.kernel.load(
        bytes(cache.fetch("lock-log", key, progress.shown("generating the tracing interpreter", build)))
    )
    resume, notify, log = vm.kernel.function(_NOTING, I32, I64), vm.monitors.notify, LockLog(vm.region, LOG)
    log.explicit_lock = vm.classes.boot("java/util/concurrent/locks/ReentrantLock").address

    def resume_and_tell(address: int) -> int:
        trap: int = resume(address)
        for index in range(log.count):
            note = LockNote(vm.region, NOTES + index * LockNote.SIZE)
            if text := _lock_text(vm, note):
                method = vm.classes.method_at(note.method)
                line, source = method.line_at(max(note.pc - method.code, 0)), method.holder.file.source_file
                place = f", at {method}({source or 'Unknown Source'}{f':{line}' * (line >= 0)})"
                narrator.tell("lock", text, vm.scheduler.current, place)
        log.count = 0
        return trap

    def tell_and_notify(thread: JavaThread, monitor: JavaObject, everyone: bool) -> None:
        if _where(thread) and vm.monitors.owner(monitor) is thread:
            whom = "every thread that waits" if everyone else "one thread that waits"
            narrator.tell("lock", f"notifies {whom} on {describe(monitor)}", thread)
        notify(thread, monitor, everyone)

    vm.resume = resume_and_tell
    vm.monitors.notify = tell_and_notify  # type: ignore[method-assign]


def _lock_text(vm: Runtime, note: LockNote) -> str:
    if note.kind == CALLED:
        verb = _EXPLICIT_LOCKING.get(vm.classes.method_at(note.callee).name, "")
        template = verb and (f"{verb} {{}}" if note.detail else "fails to lock {}")
    else:
        template = _MONITOR_TEXTS[note.kind][note.detail]
    lock = template and vm.classes.dereference(note.lock)
    return template.format(describe(lock)) if lock else ""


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
