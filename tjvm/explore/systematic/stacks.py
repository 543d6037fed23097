"""A thread's stack without the locals that it will never read again.

So a loop that retries a compare-and-set is in the same state after each failure, whatever it read last time.
"""

import functools
from typing import TYPE_CHECKING

from tjvm.engine.frames import StackFrame, frames_of
from tjvm.engine.jit.flow import Flow, Unsupported
from tjvm.heap.layout import Slot

if TYPE_CHECKING:
    from tjvm.classfile.model import Code
    from tjvm.explore.rig import Rig
    from tjvm.threads.thread import JavaThread

_SLOT_BITS = 8 * Slot.SIZE


def stack_of(thread: JavaThread) -> tuple[bytes, bytes]:
    """Its slots, and its frames."""
    mapping = thread.vm.region.mapping
    return mapping[thread.locks : thread.sp], mapping[thread.fp : thread.stack_end]


class LiveStacks:
    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._masks: dict[tuple[bytes, int], int] = {}

    def of(self, thread: JavaThread) -> tuple[bytes, bytes]:
        (slots, frames), bottom = stack_of(thread), thread.locks
        mask = self._masks.get((frames, bottom))
        if mask is None:
            dead = sum(
                self._dead(frame) << 8 * (frame.locals_address - bottom)
                for frame in frames_of(self._rig.vm.classes, thread)
            )
            mask = self._masks[frames, bottom] = ~dead
        return (int.from_bytes(slots, "little") & mask).to_bytes(len(slots), "little"), frames

    def _dead(self, frame: StackFrame) -> int:
        """The first slot always counts, since a synchronized method may have yet to lock it."""
        method = frame.java_method
        is_lasting = method.address < self._rig.chores.snapshot_top  # or its address may become another's
        code = method.info.code if is_lasting and method.holder is not self._rig.vm.glue else None
        if not (code and (flow := _flow_of(code))):
            return 0
        live = {slot + half for slot, kind in flow.live_at(frame.bci).items() for half in range(kind.slots)}
        dead = set(range(1, code.max_locals)) - live
        return sum((1 << _SLOT_BITS) - 1 << slot * _SLOT_BITS for slot in dead)


@functools.lru_cache(maxsize=1024)
def _flow_of(code: Code) -> Flow | None:
    try:
        return Flow(code)
    except Unsupported:
        return None
