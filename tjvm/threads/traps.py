"""What a thread's task does for each trap. A handler that never waits is a plain function."""

from collections.abc import Awaitable
from typing import TYPE_CHECKING

from tjvm.classes.errors import JavaError
from tjvm.classes.lookup import fill_table
from tjvm.classes.objects import JavaObject
from tjvm.classes.records import HandlerRecord, PoolEntry, Site
from tjvm.classes.resolution import resolve_class
from tjvm.engine import records
from tjvm.engine.frames import StackFrame, read_value, write_value
from tjvm.engine.nesting import fill_rows
from tjvm.engine.quickening import for_class, resolve_instruction
from tjvm.engine.records import OwnSlots
from tjvm.heap.layout import ArrayHeader, Slot
from tjvm.heap.region import SITE_SCALE
from tjvm.threads.throwing import OUT_OF_MEMORY, STACK_OVERFLOW

if TYPE_CHECKING:
    from tjvm.classes.java_class import JavaClass
    from tjvm.threads.runtime import TrapHandler
    from tjvm.threads.thread import JavaThread


def _top(thread: JavaThread) -> StackFrame:
    return StackFrame(thread.vm.classes, thread.fp)


def call_native(thread: JavaThread) -> Awaitable[None] | None:
    vm, method = thread.vm, thread.trap_argument
    native = vm.natives.get(method)
    if native is None:
        native = vm.natives[method] = vm.bind_native(vm.classes.method_at(method))
    return native(thread)


def resolve(thread: JavaThread) -> Awaitable[None]:
    frame = _top(thread)
    return resolve_instruction(thread, frame.java_method, frame.pc)


def select(thread: JavaThread) -> None:
    classes, (klass, method) = thread.vm.classes, divmod(thread.trap_argument, 1 << 32)
    fill_table(classes.at(klass), classes.method_at(method))


async def resolve_catch(thread: JavaThread) -> None:
    vm, frame = thread.vm, _top(thread)
    handler, klass = HandlerRecord(vm.region, thread.trap_argument), frame.java_method.holder
    exception = vm.classes.dereference(OwnSlots.exception.read(vm.region, thread.stack))
    assert exception
    OwnSlots.exception.write(vm.region, thread.stack, 0)  # loading may run Java code
    index = (handler.catches - klass.pool) // PoolEntry.SIZE
    try:
        for_class(await resolve_class(thread, klass, index)).share(klass, index)
    except JavaError:
        frame.pc = handler.target  # or this handler would be tried for the new error too
        raise
    thread.throw(exception)


def contend(thread: JavaThread) -> None:
    thread.vm.monitors.await_entry(thread, JavaObject(thread.vm.classes, thread.trap_argument))


def make_room(thread: JavaThread) -> None:
    if not thread.vm.heap.make_room(thread.address, thread.trap_argument):
        raise JavaError(OUT_OF_MEMORY, "Java heap space")


def overflow(thread: JavaThread) -> None:
    raise JavaError(STACK_OVERFLOW)


def call_abstract(thread: JavaThread) -> None:
    raise JavaError("java/lang/AbstractMethodError", f"'{_top(thread).java_method.java_signature}'")


def make_nested_arrays(thread: JavaThread) -> None:
    classes, frame = thread.vm.classes, _top(thread)
    first = thread.sp - classes.region.bytes[frame.pc + 3] * Slot.SIZE
    lengths = [read_value(classes, "I", slot) for slot in range(first, thread.sp, Slot.SIZE)]
    array = nested_arrays(thread, classes.at(Site.first.read(classes.region, frame.pc * SITE_SCALE)), lengths)
    thread.sp = write_value(classes, "L", first, array)
    frame.pc += 4


def nested_arrays(thread: JavaThread, array_class: JavaClass, lengths: list[int]) -> JavaObject:
    """The kernel makes the rows. Whenever it runs out of heap, making one here collects."""
    area, fill, index = array_class.area, thread.vm.kernel[fill_rows], 0
    array = area.new_array(array_class, lengths[0])
    slots = area.array_from("[J", lengths[1:])
    while lengths[1:]:
        first = slots.address + ArrayHeader.SIZE
        index = fill(thread.address, array.address, index, first, first + len(lengths[1:]) * Slot.SIZE)
        if index == lengths[0]:
            break
        array[index] = nested_arrays(thread, array_class.component_class, lengths[1:])
        index += 1
    return array


HANDLERS: dict[int, TrapHandler] = {
    records.SLICE: lambda thread: thread.vm.scheduler.switch(thread),
    records.NATIVE: call_native,
    records.RESOLVE: resolve,
    records.SELECT: select,
    records.CATCH: resolve_catch,
    records.CONTENDED: contend,
    records.MEMORY: make_room,
    records.OVERFLOW: overflow,
    records.ABSTRACT: call_abstract,
    records.NESTED_ARRAYS: make_nested_arrays,
}
