"""The natives of the VM's own class: see engine.glue."""

from tjvm.classes.java_class import JavaClass
from tjvm.classes.objects import JavaObject
from tjvm.classes.wording import places_of
from tjvm.natives.registry import native
from tjvm.threads.thread import JavaThread


@native("claim")
async def claim(thread: JavaThread, klass: JavaClass) -> int:
    return await thread.vm.initialization.claim(thread, klass)


@native("supertypeToInitialize")
def supertype_to_initialize(thread: JavaThread, klass: JavaClass) -> JavaClass | None:
    return thread.vm.initialization.next_supertype(thread, klass)


@native("initializerOf")
def initializer_of(thread: JavaThread, klass: JavaClass) -> int:
    return klass.initializer


@native("complete")
def complete(thread: JavaThread, klass: JavaClass, failure: JavaObject | None) -> None:
    thread.vm.initialization.complete(thread, klass, failure)


@native("noteUncaught")
def note_uncaught(thread: JavaThread, exception: JavaObject) -> None:
    thread.vm.observer.uncaught(thread, exception)


@native("noteHandlerFailure")
def note_handler_failure(thread: JavaThread, exception: JavaObject) -> None:
    thread.vm.say(
        f"\nException: {exception.klass} thrown from the UncaughtExceptionHandler in thread {thread}"
    )


@native("describeCast")
def describe_cast(thread: JavaThread, thing: JavaObject, wanted_address: int) -> str:
    given, wanted = thing.klass, thread.vm.classes.at(wanted_address)
    message = f"class {given} cannot be cast to class {wanted} ({places_of(given, wanted)})"
    if not given.failed_cast and not thread.vm.scheduler.strategy.clock.is_virtual:  # so never restored
        given.cast_message = given.keep(given.area.strings.new(message))
        given.failed_cast = wanted_address
    return message
