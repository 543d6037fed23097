"""java.lang.System."""

from tjvm.classes.errors import JavaError
from tjvm.classes.objects import JavaObject
from tjvm.classfile.descriptors import java_name
from tjvm.heap.kinds import REFERENCE
from tjvm.natives.registry import native
from tjvm.threads.thread import JavaThread


@native("nanoTime")
def nano_time(thread: JavaThread) -> int:
    return thread.vm.scheduler.strategy.clock.now()


@native("currentTimeMillis")
def current_time_millis(thread: JavaThread) -> int:
    return thread.vm.scheduler.strategy.clock.since_epoch() // 10**6


@native("mapLibraryName")
def map_library_name(thread: JavaThread, name: str) -> str:
    return f"lib{name}.so"


def _stream_setter(field: str) -> None:
    @native(f"set{field.capitalize()}0")
    def set_stream(thread: JavaThread, stream: JavaObject | None) -> None:
        thread.vm.classes.boot("java/lang/System").set_static(field, stream)


for _field in ("in", "out", "err"):
    _stream_setter(_field)


@native("arraycopy")
def explain_failed_copy(
    thread: JavaThread,
    source: JavaObject,
    source_index: int,
    target: JavaObject,
    target_index: int,
    count: int,
) -> None:
    """The kernel leaves only the copies that throw."""
    for role, array in ("source", source), ("destination", target):
        if not array.klass.is_array:
            raise _store_error(f"{role} type {array.klass} is not an array")
    if source.klass.component_class.kind is not target.klass.component_class.kind:
        raise _store_error(f"type mismatch: can not copy {_sort(source)}[] into {_sort(target)}[]")
    ends = ("source", source, source_index), ("destination", target, target_index)
    for role, array, index in ends:
        if index < 0:
            raise _bounds_error(f"{role} index {index} out of bounds for {_sort(array)}[{array.length}]")
    if count < 0:
        raise _bounds_error(f"length {count} is negative")
    for role, array, index in ends:
        if index + count > array.length:
            raise _bounds_error(
                f"last {role} index {index + count} out of bounds for {_sort(array)}[{array.length}]"
            )
    given, wanted = source.klass.component_class, target.klass.component_class
    for offset in range(count):
        element = source[source_index + offset]
        if element and not element.klass.is_subtype_of(wanted):
            break
        target[target_index + offset] = element
    else:
        return  # another thread has changed the element that the kernel refused
    given_name, wanted_name = given.java_name, wanted.java_name
    if wanted.is_subtype_of(given):
        raise _store_error(
            f"element type mismatch: can not cast one of the elements of {given_name}[] "
            f"to the type of the destination array, {wanted_name}"
        )
    raise _store_error(f"type mismatch: can not copy {given_name}[] into {wanted_name}[]")


def _sort(array: JavaObject) -> str:
    component = array.klass.component_class
    return "object array" if component.kind is REFERENCE else java_name(component.descriptor)


def _store_error(message: str) -> JavaError:
    return JavaError("java/lang/ArrayStoreException", f"arraycopy: {message}")


def _bounds_error(message: str) -> JavaError:
    return JavaError("java/lang/ArrayIndexOutOfBoundsException", f"arraycopy: {message}")
