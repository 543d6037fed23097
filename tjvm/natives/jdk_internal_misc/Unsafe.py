"""jdk.internal.misc.Unsafe, apart from the accesses that the kernel does."""

import os
from array import array
from itertools import takewhile

from tjvm.classes.errors import JavaError
from tjvm.classes.java_class import JavaClass
from tjvm.classes.members import JavaField
from tjvm.classes.objects import JavaObject
from tjvm.classes.records import INITIALIZED
from tjvm.heap.layout import ArrayHeader
from tjvm.natives.java_lang.ClassLoader import define_from_array
from tjvm.natives.registry import native
from tjvm.threads import parking
from tjvm.threads.thread import JavaThread

_HALF_A_DAY = 12 * 3600 * 10**9
_CLOSED_PATIENTLY = ("java/util/concurrent/ExecutorService", "java/util/concurrent/ThreadPerTaskExecutor")


def _field_of(reflected: JavaObject) -> JavaField:
    field: JavaField = reflected["clazz"].reflected.fields[reflected["slot"]]
    return field


@native("objectFieldOffset0", "staticFieldOffset0")
def field_offset(thread: JavaThread, this: JavaObject, field: JavaObject) -> int:
    return _field_of(field).offset


@native("objectFieldOffset1")
def named_field_offset(thread: JavaThread, this: JavaObject, klass: JavaClass, name: str) -> int:
    for field in klass.fields:
        if field.name == name:
            return field.offset
    raise JavaError("java/lang/InternalError", name)


@native("staticFieldBase0")
def static_field_base(thread: JavaThread, this: JavaObject, field: JavaObject) -> JavaObject:
    return _field_of(field).holder.statics_object


@native("arrayBaseOffset0")
def array_base_offset(thread: JavaThread, this: JavaObject, klass: JavaClass) -> int:
    _check_array(klass)
    return ArrayHeader.SIZE


@native("arrayIndexScale0")
def array_index_scale(thread: JavaThread, this: JavaObject, klass: JavaClass) -> int:
    _check_array(klass)
    return 1 << klass.element_shift


def _check_array(klass: JavaClass) -> None:
    if not klass.is_array:
        raise JavaError("java/lang/IllegalArgumentException", f"{klass} is not an array class")


@native("shouldBeInitialized0")
def should_be_initialized(thread: JavaThread, this: JavaObject, klass: JavaClass) -> bool:
    return klass.state != INITIALIZED


@native("ensureClassInitialized0")
async def ensure_initialized(thread: JavaThread, this: JavaObject, klass: JavaClass) -> None:
    await thread.initialize(klass)


@native("allocateInstance")
def refuse_instance(thread: JavaThread, this: JavaObject, klass: JavaClass) -> JavaObject:
    is_class = klass.name == "java/lang/Class"
    raise JavaError(f"java/lang/{'IllegalAccess' if is_class else 'Instantiation'}Exception", klass.java_name)


@native("defineClass0")
async def define_class(
    thread: JavaThread,
    this: JavaObject,
    name: str | None,
    data: JavaObject,
    start: int,
    length: int,
    loader: JavaObject | None,
    domain: JavaObject | None,
) -> JavaClass:
    return await define_from_array(thread, loader, name, data, start, length, domain, None)


@native("throwException")
def throw_exception(thread: JavaThread, this: JavaObject, exception: JavaObject) -> None:
    raise JavaError.of(exception)


@native("park")
def park(thread: JavaThread, this: object, absolute: bool, time: int) -> None:
    if absolute:
        parking.park(thread, time * 10**6 - thread.vm.scheduler.strategy.clock.since_epoch())
    elif time > _HALF_A_DAY and _is_closing_executor(thread):
        parking.park(thread, None)
    else:
        parking.park(thread, time or None)


def _is_closing_executor(thread: JavaThread) -> bool:
    """That waits a day at a time for ever, so its timeout would only hide a deadlock."""
    methods = (frame.java_method for frame in thread.frames())
    own = takewhile(lambda method: not method.holder.application, methods)
    return any(method.name == "close" and method.holder.name in _CLOSED_PATIENTLY for method in own)


@native("unpark")
def unpark(thread: JavaThread, this: object, java_thread: JavaObject | None) -> None:
    if other := thread.vm.threads.of(java_thread):
        parking.unpark(other)


@native("allocateMemory0")
def allocate_memory(thread: JavaThread, this: JavaObject, size: int) -> int:
    try:
        return thread.vm.heap.off_heap.allocate(size)
    except MemoryError:
        return 0


@native("reallocateMemory0")
def reallocate_memory(thread: JavaThread, this: JavaObject, address: int, size: int) -> int:
    try:
        return thread.vm.heap.off_heap.reallocate(address, size)
    except MemoryError:
        return 0


@native("freeMemory0")
def free_memory(thread: JavaThread, this: JavaObject, address: int) -> None:
    try:
        thread.vm.heap.off_heap.free(address)
    except ValueError as error:
        raise JavaError("java/lang/IllegalArgumentException", str(error)) from None


@native("copySwapMemory0")
def copy_swapped(
    thread: JavaThread,
    this: JavaObject,
    source: JavaObject | None,
    source_offset: int,
    target: JavaObject | None,
    target_offset: int,
    size: int,
    element_size: int,
) -> None:
    region = thread.vm.region
    data = region.read((source.address if source else 0) + source_offset, size)
    elements = array({2: "H", 4: "I", 8: "Q"}[element_size], data)
    elements.byteswap()
    region.write((target.address if target else 0) + target_offset, elements.tobytes())


@native("getLoadAverage0")
def load_average(thread: JavaThread, this: JavaObject, averages: JavaObject, count: int) -> int:
    for index, average in enumerate(os.getloadavg()[:count]):
        averages[index] = average
    return count
