"""What a thread knows of itself, and of the time."""

import time

from tjvm.classes.records import ClassState
from tjvm.codegen import memory
from tjvm.codegen.values import I32, I64, Value, const, external
from tjvm.engine import locking
from tjvm.engine.intrinsics.table import demand, intrinsic
from tjvm.engine.machine import Machine
from tjvm.engine.records import Context, EngineState, OwnSlots
from tjvm.heap.layout import address_of
from tjvm.heap.region import CLASS_STATE, ENGINE_STATE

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


@intrinsic(f"{_THREAD}.yield0()V")
def yield_turn(m: Machine) -> None:
    demand(m, EngineState.real_time.load(ENGINE_STATE) != 0)
    m.end_slice()


@intrinsic(f"{_THREAD}.clearInterruptEvent()V")
def clear_interrupt_event(m: Machine) -> None:
    """Only Windows has one."""


@intrinsic("jdk/internal/misc/Unsafe.unpark(Ljava/lang/Object;)V")
def unpark(m: Machine, unsafe: Value, thread: Value) -> None:
    """With no carrier at work, the thread cannot run before the next switch, so it can be woken then."""
    is_busy = EngineState.carried.load(ENGINE_STATE) | EngineState.unparked.load(ENGINE_STATE) != 0
    demand(m, (EngineState.real_time.load(ENGINE_STATE) != 0) & ~is_busy & (thread != 0))
    index = memory.load(I32, address_of(thread) + ClassState.thread_index.load(CLASS_STATE))
    EngineState.unparked.store(ENGINE_STATE, index)


def read_clock(thread: Value, clock: int) -> Value:
    timespec = Context.timespec.at(thread)
    external("clock_gettime", I32, const(clock, I32), memory.pointer(timespec))
    return memory.load(I64, timespec) * 10**9 + memory.load(I64, timespec + 8)


def _nanoseconds(m: Machine, clock: int) -> Value:
    demand(m, EngineState.real_time.load(ENGINE_STATE) != 0)
    return read_clock(m.thread, clock)


@intrinsic("static java/lang/System.nanoTime()J")
def nano_time(m: Machine) -> Value:
    return _nanoseconds(m, time.CLOCK_MONOTONIC)


@intrinsic("static java/lang/System.currentTimeMillis()J")
def current_time_millis(m: Machine) -> Value:
    return _nanoseconds(m, time.CLOCK_REALTIME) / 10**6


@intrinsic("static jdk/internal/misc/VM.getNanoTimeAdjustment(J)J")
def nanoseconds_since(m: Machine, seconds: Value) -> Value:
    demand(m, seconds.below(1 << 32))
    return _nanoseconds(m, time.CLOCK_REALTIME) - seconds * 10**9
