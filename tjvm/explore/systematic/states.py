"""Tells whether two executions have come to the same state of a Java program."""

import array
from collections.abc import Hashable
from typing import TYPE_CHECKING

from tjvm.engine.records import Frame
from tjvm.explore.systematic.memo import Fingerprint
from tjvm.explore.systematic.stacks import LiveStacks, stack_of
from tjvm.explore.watching import fingerprint
from tjvm.explore.watching.records import CELLS, LIVE_SLOTS, LIVE_WATCHES, MET, Cell, Watch
from tjvm.heap.region import MB, ROOTS
from tjvm.heap.spaces import EDEN, OLD

if TYPE_CHECKING:
    from tjvm.explore.actor import Actor
    from tjvm.explore.control import Control
    from tjvm.explore.rig import Rig

# Past these, a fingerprint takes longer than the execution that it might save.
_MOST_BYTES, _MOST_CELLS = 8 * MB, 2000


class States:
    def __init__(self, rig: Rig, mixes_modes: bool) -> None:
        self._rig, self._stacks, self._mixes_modes = rig, LiveStacks(rig), mixes_modes
        self._of_memory = rig.vm.kernel[fingerprint.of_memory]
        self._of_knowledge = rig.vm.kernel[fingerprint.of_knowledge]
        self._of_young_objects = rig.vm.kernel[fingerprint.of_young_objects]
        self._unchanged: dict[Hashable, int] = {}
        self.fingerprints_taken = 0

    def glance(self, control: Control) -> int | None:
        """Quick, and equal for equal states. None if part of the state is where no fingerprint reaches."""
        if self._rig.weak or control.timed or control.collections or control.has_used_files:
            return None
        return hash(tuple([Frame.pc.read(thread.views, thread.fp) for thread in control.by_thread]))

    def fingerprint(self, control: Control) -> Fingerprint | None:
        """Equal only for equal states. Garbage does not count, nor where young objects lie."""
        vm, sandbox, live = control.vm, self._rig.sandbox, list(control.by_thread.values())
        if control.search.cells_top > CELLS.start + _MOST_CELLS * Cell.SIZE:
            return None
        stacks = [self._stacks.of(actor.thread) for actor in live]
        idle = [stack_of(thread) for thread in vm.threads if thread not in control.by_thread]
        if (heap := self._of_heap(b"".join([slots for slots, _ in stacks + idle]))) is None:
            return None
        self.fingerprints_taken += 1
        vm.region.write(LIVE_WATCHES, array.array("q", [actor.watch for actor in live]).tobytes())
        parts = (
            heap,
            self._of_knowledge(LIVE_WATCHES, LIVE_WATCHES + 8 * len(live), self._mixes_modes),
            (control.effects, control.draws, len(control.actors), vm.classes.state.metadata_top),
            (bytes(sandbox.stdout), bytes(sandbox.stderr)),
            *(frames for _, frames in stacks),
            *map(_standing, live),
        )
        return Fingerprint(hash(parts), vm.region.mapping[MET : control.search.met_top])

    def _of_heap(self, slots: bytes) -> int | None:
        """With the slots of the stacks, since they refer to young objects."""
        heap, pristine = self._rig.vm.heap, self._rig.snapshots.pristine
        roots, old = range(ROOTS.start, heap.state.roots_top), range(OLD.start, heap.state.old_top)
        changes = [(used, pristine.changed(used)) for used in (roots, old, heap.off_heap.used_range())]
        changed_size = sum(len(part) for _, parts in changes for part in parts)
        if changed_size + heap.state.eden_top - EDEN.start > _MOST_BYTES:
            return None
        heap.region.write(LIVE_SLOTS, slots)
        stop = LIVE_SLOTS + len(slots)
        total: int = self._of_memory(LIVE_SLOTS, stop, 0) + self._of_young_objects(LIVE_SLOTS, stop)
        return (total + sum(self._of_range(used, parts) for used, parts in changes)) % 2**64

    def _of_range(self, used: range, changed: list[range]) -> int:
        """Little of it changes, and the hash of the rest is kept."""
        total = sum(self._of_memory(each.start, each.stop, 0) for each in changed)
        key = self._rig.snapshots.pristine, used.start, *changed[:-1]
        if key not in self._unchanged:
            self._unchanged[key] = self._of_memory(used.start, used.stop, 0) - total
        return self._unchanged[key] + total


def _standing(actor: Actor) -> tuple[object, ...]:
    thread = actor.thread
    watch = Watch(thread.views, actor.watch)
    return (
        (actor.id, actor.number, actor.children, actor.state, actor.resumes, actor.at_point),
        (thread.index, thread.phase, thread.permit, thread.hash_state, watch.armed, watch.optimistic),
        (thread.locks, thread.sp),
    )
