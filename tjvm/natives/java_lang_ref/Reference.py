"""java.lang.ref.Reference: the list of references that the collector has cleared."""

from tjvm.classes.objects import JavaObject
from tjvm.natives.registry import native
from tjvm.threads.records import AWAITING_REFERENCES
from tjvm.threads.thread import JavaThread


@native("hasReferencePendingList")
def has_pending(thread: JavaThread) -> bool:
    return bool(thread.vm.heap.state.pending)


@native("waitForReferencePendingList")
def wait_for_pending(thread: JavaThread) -> None:
    if not thread.vm.heap.state.pending:
        thread.vm.scheduler.block(thread, AWAITING_REFERENCES)


@native("getAndClearReferencePendingList")
def take_pending(thread: JavaThread) -> JavaObject | None:
    state = thread.vm.heap.state
    first, state.pending = thread.vm.classes.dereference(state.pending), 0
    return first
