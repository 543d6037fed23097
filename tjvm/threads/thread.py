"""A Java thread: the loop that its task runs, and calls from Python into Java."""

import sys
from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from tjvm.classes.errors import JavaError
from tjvm.classes.lookup import find_method, select_method
from tjvm.classes.objects import JavaObject
from tjvm.classes.records import INITIALIZED
from tjvm.classfile.descriptors import split_method
from tjvm.classfile.errors import ClassFileError
from tjvm.engine import glue
from tjvm.engine.frames import StackFrame, frames_of, pop_boundary, push_boundary, read_value, write_value
from tjvm.engine.records import THREW, OwnSlots
from tjvm.heap.layout import ALIGNMENT_BITS, Slot
from tjvm.threads import records, throwing
from tjvm.threads.records import RUNNABLE, ThreadRecord

if TYPE_CHECKING:
    import trio

    from tjvm.classes.java_class import JavaClass
    from tjvm.classes.members import JavaMethod
    from tjvm.codegen.records import Views
    from tjvm.threads.runtime import Runtime


# Thread.holder.threadStatus, in JVMTI's bits: without a timeout, and with one.
_STATUS = {
    records.ENTERING: (0x401, 0x401),
    records.WAITING: (0x191, 0x1A1),
    records.PARKED: (0x291, 0x2A1),
    records.SLEEPING: (0xE1, 0xE1),
}
_RUNNING = (0x5, 0x5)
_THREAD, _BLOCKER = OwnSlots.thread.offset, OwnSlots.blocker.offset

# Calls from Python nest on Python's stack, as when each class's loading first loads its superclass.
MAX_PENDING_CALLS = 500
sys.setrecursionlimit(max(sys.getrecursionlimit(), 30 * MAX_PENDING_CALLS))


if TYPE_CHECKING:
    _Record = ThreadRecord
else:
    _Record = ThreadRecord.overlay()


class JavaThread(_Record):
    __slots__ = ("block_counts", "errand", "has_task", "pending_calls", "sleeping_task", "time_run", "vm")

    def __init__(self, views: Views, address: int, vm: Runtime) -> None:
        super().__init__(views, address)
        self.vm: Runtime = vm
        self.has_task = False
        self.sleeping_task: trio.lowlevel.Task | None = None
        # What a thread of the VM's own does in place of run().
        self.errand: Callable[[JavaThread], Awaitable[None]] | None = None
        self.pending_calls = 0  # from Python; while there are any, the region is not the whole state
        self.reset_statistics()

    def reset_statistics(self) -> None:
        self.time_run = 0
        self.block_counts = [0] * len(records.STATE_NAMES)

    def __repr__(self) -> str:
        return f'"{self.name}"'

    @property
    def object_address(self) -> int:
        return self.views.u32[self.stack + _THREAD >> 2] << ALIGNMENT_BITS

    @property
    def java_object(self) -> JavaObject:
        return JavaObject(self.vm.classes, self.object_address)

    @property
    def name(self) -> str:
        java_object = self.java_object
        name = java_object.address and java_object["name"]
        return (name.text or f"#{java_object['tid']}") if name else "(starting)"

    @property
    def is_interrupted(self) -> bool:
        return bool(self.views.bytes[self.object_address + self.vm.lifecycle.interrupted_offset])

    @property
    def blocker_address(self) -> int:
        return self.views.u32[self.stack + _BLOCKER >> 2] << ALIGNMENT_BITS

    @property
    def blocker(self) -> JavaObject | None:
        return self.vm.classes.dereference(OwnSlots.blocker.read(self.views, self.stack))

    @blocker.setter
    def blocker(self, blocker: JavaObject | None) -> None:
        self.views.u32[self.stack + _BLOCKER >> 2] = blocker.address >> ALIGNMENT_BITS if blocker else 0

    def publish_state(self, state: int, deadline: int = 0) -> None:
        """Keep what Thread.getState reads up to date. A thread has a few steps left after it terminates."""
        words, (holder_at, status_at) = self.views.u32, self.vm.lifecycle.status_path
        thread = self.object_address
        if thread and (holder := words[thread + holder_at >> 2] << ALIGNMENT_BITS):
            if words[status := holder + status_at >> 2] != glue.TERMINATED_STATUS:
                words[status] = _STATUS.get(state, _RUNNING)[deadline != 0]

    def frames(self) -> Iterator[StackFrame]:
        """From the top down, hidden ones too."""
        self._come_home()
        return frames_of(self.vm.classes, self)

    def _come_home(self) -> None:
        if self.state == records.CARRIED:
            self.vm.recall(self)

    def held_monitors(self) -> list[JavaObject]:
        """The latest first, each once. A monitor that the thread has let go of in wait() is not held."""
        self._come_home()
        entries = range(self.locks, self.stack, Slot.SIZE)
        held = (
            read_value(self.vm.classes, "L", e) for e in entries if not Slot.primitive.read(self.views, e)
        )
        return [each for each in held if self.vm.monitors.owner(each) is self]

    async def run(self) -> int:
        """Run the kernel and handle its traps, until the call under the top boundary frame ends."""
        vm, address = self.vm, self.address
        handlers, counts = vm.trap_handlers, vm.trap_counts
        while True:
            trap = vm.resume(address)
            counts[trap] += 1
            if trap <= THREW:
                return trap
            try:
                pending = handlers[trap](self)
                if pending is not None:
                    await pending
            except JavaError as error:
                self.throw(await throwing.materialize(self, error))
            except ClassFileError as error:  # from a part that loading need not check, and reads only now
                self.throw(await throwing.materialize(self, JavaError(error.java_class, str(error))))
            if self.state != RUNNABLE:
                await vm.scheduler.switch(self)

    def throw(self, exception: JavaObject) -> None:
        """Unwinding begins when the kernel resumes."""
        OwnSlots.exception.write(self.views, self.stack, exception.reference)

    def prepare_call(self, method: JavaMethod, arguments: Sequence[Any]) -> None:
        classes, letters = self.vm.classes, method.argument_letters
        values = [
            classes.to_java(v) if letter in "L[" else v for letter, v in zip(letters, arguments, strict=True)
        ]
        sp = push_boundary(classes, self, self.vm.lifecycle.boundary, method)
        for letter, value in zip(letters, values, strict=True):
            sp = write_value(classes, letter, sp, value)
        self.sp = sp

    async def call(self, method: JavaMethod, *arguments: Any) -> Any:
        """Call exactly this method, without initialising its class. Arguments go through `to_java`."""
        if self.pending_calls >= MAX_PENDING_CALLS:
            raise JavaError(throwing.STACK_OVERFLOW)
        self.prepare_call(method, arguments)
        self.pending_calls += 1
        trap = await self.run()
        self.pending_calls -= 1
        letter = "L" if trap == THREW else split_method(method.descriptor)[1][0]
        size = 2 * Slot.SIZE if letter in "JD" else Slot.SIZE
        result = None if letter == "V" else read_value(self.vm.classes, letter, self.sp - size)
        pop_boundary(self)
        if trap == THREW:
            raise JavaError.of(result)  # type: ignore[arg-type]
        return result

    async def initialize(self, klass: JavaClass) -> None:
        if klass.state not in (INITIALIZED, self.index):
            await self.call(self.vm.lifecycle.helper(glue.INITIALIZE), klass)

    async def call_static(self, class_name: str, name: str, descriptor: str, *arguments: Any) -> Any:
        klass = self.vm.classes.boot(class_name)
        await self.initialize(klass)
        return await self.call(klass.method(name, descriptor), *arguments)

    async def call_virtual(self, receiver: JavaObject, name: str, descriptor: str, *arguments: Any) -> Any:
        klass = receiver.klass
        resolved = find_method(klass, name, descriptor)
        assert resolved, (klass, name, descriptor)
        return await self.call(select_method(klass, resolved), receiver, *arguments)

    async def new(self, class_name: str, descriptor: str = "()V", *arguments: Any) -> JavaObject:
        klass = self.vm.classes.boot(class_name)
        await self.initialize(klass)
        instance = self.vm.classes.new_instance(klass)
        await self.call(klass.method("<init>", descriptor), instance, *arguments)
        return instance

    def outside[Result](self, operation: Awaitable[Result]) -> Awaitable[Result]:
        """Await something of Trio's while other Java threads run."""
        return self.vm.scheduler.outside(self, operation)
