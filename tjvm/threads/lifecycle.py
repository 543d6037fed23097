"""The birth and death of threads, and the end of the program."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

from tjvm.classes.errors import JavaError
from tjvm.classes.records import ClassState
from tjvm.engine.glue import TERMINATED_STATUS
from tjvm.engine.records import OwnSlots
from tjvm.heap.region import CLASS_STATE
from tjvm.threads.records import RUNNABLE

if TYPE_CHECKING:
    from tjvm.classes.members import JavaMethod
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.runtime import Runtime
    from tjvm.threads.thread import JavaThread

_SERVICES = (
    "java/lang/ref/Reference$ReferenceHandler",
    "java/lang/ref/Finalizer$FinalizerThread",
    "jdk/internal/ref/CleanerImpl",
)


class Lifecycle:
    def __init__(self, vm: Runtime) -> None:
        self._vm = vm
        self.boundary = vm.glue.method("boundary", "(I)V")
        self._run = vm.glue.method("runThread", "(Ljava/lang/Thread;)V")
        holder, status = ("java/lang/Thread", "holder"), ("java/lang/Thread$FieldHolder", "threadStatus")
        self.status_path = [vm.classes.boot(name).field(field).offset for name, field in (holder, status)]
        self.alive_offset = vm.classes.boot("java/lang/Thread").field("eetop").offset
        self.interrupted_offset = vm.classes.boot("java/lang/Thread").field("interrupted").offset
        self.main: JavaThread | None = None
        self.system_group = vm.heap.roots.add(0)
        self.keeping_alive: set[int] = vm.region.mirrored(set())  # the threads that are not daemons

    def helper(self, number: int) -> JavaMethod:
        return self._vm.classes.method_at(ClassState.helpers.read(self._vm.region, CLASS_STATE + 4 * number))

    def start(self, parent: JavaThread, java_object: JavaObject) -> None:
        """Thread.start. A virtual thread is an ordinary daemon here."""
        holder = java_object["holder"]
        thread = self._vm.threads.create(holder["stackSize"])
        self._bind(thread, java_object, holder["daemon"])
        thread.service = (holder["task"] or java_object).klass.name in _SERVICES
        thread.prepare_call(self._run, [java_object])
        self._vm.scheduler.wake(thread)
        self._vm.observer.started(parent, thread)

    def start_errand(self, errand: Callable[[JavaThread], Awaitable[None]]) -> JavaThread:
        """Start a thread of the VM's own. The errand must `attach` it first, and may prepare a last call."""
        thread = self._vm.threads.create()
        thread.errand = errand
        self._vm.scheduler.wake(thread)
        return thread

    async def attach(
        self, thread: JavaThread, name: str, group: JavaObject | None = None, daemon: bool = False
    ) -> None:
        """Give a thread that the VM started its java.lang.Thread."""
        classes = self._vm.classes
        klass = classes.boot("java/lang/Thread")
        java_object = classes.new_instance(klass)
        self._bind(thread, java_object, daemon)
        group = group or classes.from_root(self.system_group)
        await thread.call(
            klass.method("<init>", "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V"), java_object, group, name
        )
        java_object["holder"]["daemon"] = daemon
        thread.publish_state(RUNNABLE)

    def _bind(self, thread: JavaThread, java_object: JavaObject, daemon: bool) -> None:
        OwnSlots.thread.write(self._vm.region, thread.stack, java_object.reference)
        java_object["eetop"], thread.daemon = thread.index, daemon
        if not daemon:
            self.keeping_alive.add(thread.index)

    def start_task(self, thread: JavaThread) -> None:
        """A thread gets its task with its first turn."""
        thread.has_task = True
        self._vm.nursery.start_soon(self._live, thread)

    async def _live(self, thread: JavaThread) -> None:
        try:
            errand, thread.errand = thread.errand, None
            if errand:
                await errand(thread)
            if thread.fp != thread.stack_end:
                await thread.run()
        finally:
            thread.has_task, thread.pending_calls = False, 0
        self.end(thread)

    def end(self, thread: JavaThread) -> None:
        vm = self._vm
        if vm.region.i64[thread.object_address + self.alive_offset >> 3]:  # so it did not run `endThread`
            java_object = thread.java_object
            java_object["holder"]["threadStatus"], java_object["eetop"] = TERMINATED_STATUS, 0
        vm.observer.terminated(thread)
        vm.threads.release(thread)
        if thread is self.main:
            self.main = None
        if thread.index in self.keeping_alive:
            self.keeping_alive.remove(thread.index)
            if not self.keeping_alive:
                vm.observer.finished()
        vm.scheduler.pass_turn()

    def shut_down(self) -> None:
        async def destroy(thread: JavaThread) -> None:
            await self._call_as(thread, "DestroyJavaVM", False, "java/lang/Shutdown", "shutdown", "()V")
            self._vm.halt(self._vm.status)

        self.start_errand(destroy)

    def dispatch_signal(self, number: int) -> None:
        handler = ("jdk/internal/misc/Signal", "dispatch", "(I)V", number)
        self.start_errand(lambda thread: self._call_as(thread, "Signal Dispatcher", True, *handler))
        self._vm.scheduler.offer_turn()

    async def _call_as(self, thread: JavaThread, name: str, daemon: bool, *call: Any) -> None:
        try:
            await self.attach(thread, name, daemon=daemon)
            await thread.call_static(*call)
        except JavaError as error:
            self._vm.say(f"tjvm: {name} failed: {error}")
