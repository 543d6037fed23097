"""Calls `finalize` on the program's objects. A program whose classes have none pays nothing.

The topmost class with a finalizer never gets its constructors' `super(...)` calls linked. Each of them
traps, and the object is registered with the library's Finalizer before the call goes on.
"""

from collections.abc import Awaitable

from tjvm.classes.errors import JavaError
from tjvm.classes.java_class import JavaClass
from tjvm.classes.resolution import resolve_method
from tjvm.classfile.bytecode import LENGTHS, OPCODES
from tjvm.classfile.descriptors import split_method
from tjvm.engine.frames import StackFrame, read_value
from tjvm.engine.records import MEMORY, RESOLVE, Frame
from tjvm.heap.layout import Slot
from tjvm.threads.records import SLEEPING
from tjvm.threads.runtime import Runtime
from tjvm.threads.thread import JavaThread

_FINALIZER = "java/lang/ref/Finalizer"
_INVOKESPECIAL = OPCODES["invokespecial"]
_EMPTY = bytes([OPCODES["return"]])
_GRACE = 10**7  # nanoseconds for finalizers to run, before a full heap is collected again


def _has_finalizer(klass: JavaClass) -> bool:
    finalize = klass.declared_method("finalize", "()V") if klass.application else None
    code = finalize.info.code if finalize and not finalize.is_static else None
    return code is not None and code.bytecode != _EMPTY


def finalize_when_needed(vm: Runtime) -> None:
    def defined(klass: JavaClass) -> None:
        if _has_finalizer(klass):
            vm.part(_Finalization)

    vm.classes.loaders.on_define.append(defined)


class _Finalization:
    def __init__(self, vm: Runtime) -> None:
        self._vm = vm
        self._started = False
        self._last_in_line: int | None = None
        self._resolve, vm.trap_handlers[RESOLVE] = vm.trap_handlers[RESOLVE], self._unresolved
        self._make_room, vm.trap_handlers[MEMORY] = vm.trap_handlers[MEMORY], self._out_of_room

    def _unresolved(self, thread: JavaThread) -> Awaitable[None] | None:
        code, pc = self._vm.region.bytes, Frame.pc.read(self._vm.region, thread.fp)
        if code[pc] == _INVOKESPECIAL:
            frame = StackFrame(self._vm.classes, thread.fp)
            klass, index = frame.java_method.holder, code[pc + 1] << 8 | code[pc + 2]
            if _has_finalizer(klass) and self._constructs(klass, index):
                return self._construct(thread, frame, index)
        return self._resolve(thread)

    def _constructs(self, klass: JavaClass, index: int) -> bool:
        owner, name, _ = klass.file.pool.member(index)
        above = klass.ancestors[1:]
        is_super_call = name == "<init>" and klass.file.pool.class_name(owner) == above[0].name
        return is_super_call and not any(map(_has_finalizer, above))

    async def _construct(self, thread: JavaThread, frame: StackFrame, index: int) -> None:
        klass = frame.java_method.holder
        constructor = await resolve_method(thread, klass, index, "invokespecial")
        first = slot = thread.sp - constructor.argument_size
        arguments = []
        for descriptor in ("L", *split_method(constructor.descriptor)[0]):
            arguments.append(read_value(self._vm.classes, descriptor[0], slot))
            slot += 2 * Slot.SIZE if descriptor in "JD" else Slot.SIZE
        if arguments[0].klass is not klass.super:  # `new Super()` uses the same constant
            await self._start(thread)
            await thread.new(_FINALIZER, "(Ljava/lang/Object;)V", arguments[0])
        await thread.call(constructor, *arguments)
        thread.sp = first
        frame.pc += LENGTHS[_INVOKESPECIAL]

    async def _start(self, thread: JavaThread) -> None:
        if not self._started:
            self._started, classes = True, self._vm.classes
            classes.boot(_FINALIZER).set_static("ENABLED", True)
            group = classes.from_root(self._vm.lifecycle.system_group)
            await thread.call_static(_FINALIZER, "startFinalizerThread", "(Ljava/lang/ThreadGroup;)V", group)

    def _out_of_room(self, thread: JavaThread) -> Awaitable[None] | None:
        """Garbage that awaits its finalizer is no reason to fail, while the line for that keeps moving."""
        try:
            return self._make_room(thread)
        except JavaError:
            in_line = self._vm.classes.boot(_FINALIZER).static("queue")["queueLength"]
            moving, self._last_in_line = in_line not in (0, self._last_in_line), in_line
            if not self._started or not (moving or self._vm.heap.state.pending):
                raise
            self._vm.scheduler.block(thread, SLEEPING, timeout=_GRACE)
            return None
