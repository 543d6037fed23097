"""What each blocked thread waits for, and which thread could end the wait."""

from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from tjvm.heap.layout import Header
from tjvm.threads import records

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread

_OWNABLE = "java/util/concurrent/locks/AbstractOwnableSynchronizer"
_IDLING = (
    ("java/util/concurrent/ForkJoinPool", "awaitWork"),
    ("java/util/concurrent/ThreadPoolExecutor", "getTask"),
)


class Wait(NamedTuple):
    text: str  # completes "the thread ..."
    blocker: JavaObject | None = None
    owner: JavaThread | None = None


def describe(thing: JavaObject) -> str:
    klass = thing.klass
    if klass.name == "java/lang/Class":
        return f"{thing.reflected}.class"
    identity = Header.hash.read(thing.area.region, thing.address) or thing.reference
    return f"{klass}@{identity:x}"


def _is_a(thing: JavaObject, class_name: str) -> bool:
    return any(ancestor.name == class_name for ancestor in thing.klass.ancestors)


def wait_of(thread: JavaThread) -> Wait:
    vm, state, blocker = thread.vm, thread.state, thread.blocker
    if blocker and state == records.ENTERING:
        owner = vm.monitors.owner(blocker)
        return Wait(
            f"waits for the monitor of {describe(blocker)}" + f", which {owner} holds" * bool(owner),
            blocker,
            owner,
        )
    if blocker and state == records.AWAITING_CLASS:
        owner = vm.initialization.owner(blocker.reflected)
        return Wait(f"waits for class {blocker.reflected}, which {owner} is initialising", blocker, owner)
    if blocker and state == records.WAITING:
        if _is_a(blocker, "java/lang/Thread") and (owner := vm.threads.of(blocker)):
            return Wait(f"waits for {owner} to end", blocker, owner)
        return Wait(f"waits to be notified on {describe(blocker)}", blocker)
    if state == records.PARKED and (blocker := thread.java_object["parkBlocker"]):
        owner = vm.threads.of(blocker["exclusiveOwnerThread"]) if _is_a(blocker, _OWNABLE) else None
        return Wait(
            f"is parked on {describe(blocker)}" + f", which {owner} holds" * bool(owner), blocker, owner
        )
    return Wait(_PLAIN_WAITS.get(state, "can run"))


_PLAIN_WAITS = {
    records.PARKED: "is parked",
    records.SLEEPING: "sleeps",
    records.OUTSIDE: "waits for input or output",
    records.AWAITING_REFERENCES: "waits for the collector",
}


def runs_application_code(thread: JavaThread) -> bool:
    return any(frame.java_method.holder.application for frame in thread.frames())


def is_idle_worker(thread: JavaThread) -> bool:
    """Whether a pool's thread is waiting for a task, and will do nothing of the program's when it gives up.

    A scheduled pool's may be waiting for a task to be due."""
    if (
        thread.state != records.PARKED
        or thread.java_object.klass.application
        or runs_application_code(thread)
    ):
        return False
    for frame in thread.frames():
        method = frame.java_method
        if "Delay" in method.holder.name:
            return False
        if (method.holder.name, method.name) in _IDLING:
            return True
    return False


def is_locking(thread: JavaThread) -> bool:
    """Whether the thread is parked in the `lock` method of one of the library's locks."""
    methods = (frame.java_method for frame in islice(thread.frames(), 8))
    return thread.state == records.PARKED and any(
        method.name == "lock" and method.holder.package == "java/util/concurrent/locks" for method in methods
    )


def cycles(owners: dict[JavaThread, JavaThread | None]) -> Iterable[list[JavaThread]]:
    """The cycles of a wait-for graph, in which each thread waits for at most one other."""
    seen: set[JavaThread] = set()
    for start in owners:
        path: list[JavaThread] = []
        thread: JavaThread | None = start
        while thread is not None and thread not in seen:
            seen.add(thread)
            path.append(thread)
            thread = owners.get(thread)
        if thread in path:
            yield path[path.index(thread) :]
