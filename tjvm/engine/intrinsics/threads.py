"""What a thread knows of itself."""

from __future__ import annotations

from tjvm.codegen.values import Value
from tjvm.engine import locking
from tjvm.engine.intrinsics.table import demand, intrinsic
from tjvm.engine.machine import Machine
from tjvm.engine.records import Context, OwnSlots
from tjvm.heap.layout import address_of

_THREAD = "static java/lang/Thread"


@intrinsic(
    f"{_THREAD}.currentThread()Ljava/lang/Thread;", f"{_THREAD}.currentCarrierThread()Ljava/lang/Thread;"
)
def current_thread(m: Machine) -> Value:
    return OwnSlots.thread.load(Context.stack.load(m.thread))


@intrinsic(f"{_THREAD}.scopedValueCache()[Ljava/lang/Object;")
def scoped_value_cache(m: Machine) -> Value:
    return OwnSlots.scoped_values.load(Context.stack.load(m.thread))


@intrinsic(f"{_THREAD}.setScopedValueCache([Ljava/lang/Object;)V")
def set_scoped_value_cache(m: Machine, cache: Value) -> None:
    OwnSlots.scoped_values.store(Context.stack.load(m.thread), cache)


@intrinsic(f"{_THREAD}.ensureMaterializedForStackWalk(Ljava/lang/Object;)V")
def ensure_materialized(m: Machine, reference: Value) -> None:
    """A stack walk sees only ordinary frames, where every object is in the heap."""


@intrinsic(f"{_THREAD}.holdsLock(Ljava/lang/Object;)Z")
def holds_lock(m: Machine, reference: Value) -> Value:
    demand(m, reference != 0)
    return locking.is_owner(m.thread, address_of(reference))


@intrinsic(f"{_THREAD}.onSpinWait()V")
def on_spin_wait(m: Machine) -> None:
    m.spin_hint()
