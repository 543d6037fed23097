"""Tells whether two executions have come to the same state of a Java program."""

import array
from typing import TYPE_CHECKING

from tjvm.engine.records import Frame, OwnSlots
from tjvm.explore.systematic.stacks import LiveStacks
from tjvm.explore.watching import fingerprint
from tjvm.explore.watching.records import CELLS, LIVE_WATCHES, Cell, Watch
from tjvm.heap.region import KB, MB, ROOTS
from tjvm.heap.spaces import EDEN, OLD

if TYPE_CHECKING:
    from tjvm.explore.actor import Actor
    from tjvm.explore.control import Control
    from tjvm.explore.rig import Rig

# Past these, a fingerprint takes longer than the execution that it might save.
_MOST_BYTES, _MOST_CELLS = 8 * MB, 2000
_CHUNK = 16 * KB


class States:
    def __init__(self, rig: Rig) -> None:
        self._rig, self._stacks = rig, LiveStacks(rig)
        self._of_memory = rig.vm.kernel[fingerprint.of_memory]
        self._of_knowledge = rig.vm.kernel[fingerprint.of_knowledge]
        self._chunks: dict[int, tuple[bytes, int]] = {}  # by address: what was last there, and its hash
        self.fingerprints_taken = 0

    def glance(self, control: Control) -> int | None:
        """Quick, and equal for equal states. None if part of the state is where no fingerprint reaches."""
        if self._rig.weak or control.timed or control.collections or control.has_used_files:
            return None
        region = control.vm.region
        places = [Frame.pc.read(region, thread.fp) for thread in control.by_thread]
        return hash((control.search.digest, *places))

    def fingerprint(self, control: Control) -> int | None:
        """Equal only for equal states. Garbage counts, and so does the order in which objects were made."""
        vm, sandbox, heap = control.vm, self._rig.sandbox, control.vm.heap.state
        ranges = [
            range(ROOTS.start, heap.roots_top),
            range(EDEN.start, heap.eden_top),
            range(OLD.start, heap.old_top),
            vm.heap.off_heap.used_range(),
        ]
        live = list(control.by_thread.values())
        is_large = sum(map(len, ranges)) > _MOST_BYTES
        if is_large or control.search.cells_top > CELLS.start + _MOST_CELLS * Cell.SIZE:
            return None
        self.fingerprints_taken += 1
        vm.region.write(LIVE_WATCHES, array.array("q", [actor.watch for actor in live]).tobytes())
        return hash(
            (
                sum(map(self._of_range, ranges)),
                self._of_knowledge(LIVE_WATCHES, LIVE_WATCHES + 8 * len(live)),
                (control.effects, control.draws, len(control.actors), vm.classes.state.metadata_top),
                (bytes(sandbox.stdout), bytes(sandbox.stderr)),
                *map(self._thread, live),
            )
        )

    def _of_range(self, used: range) -> int:
        """Little of the heap changes, and comparing is several times as fast as hashing."""
        total, region = 0, self._rig.vm.region.bytes
        for start in used[::_CHUNK]:
            content = region[start : min(start + _CHUNK, used.stop)]
            earlier, digest = self._chunks.get(start, (b"", 0))
            # Unlike ==, startswith compares with a memoryview at the speed of memcmp.
            if len(earlier) != len(content) or not earlier.startswith(content):
                digest = self._of_memory(start, start + len(content))
                self._chunks[start] = bytes(content), digest
            total += digest
        return total

    def _thread(self, actor: Actor) -> tuple[object, ...]:
        thread = actor.thread
        watch = Watch(thread.views, actor.watch)
        return (
            (actor.id, actor.number, actor.children, actor.state, actor.resumes, actor.at_point),
            (thread.index, thread.phase, thread.permit, thread.hash_state, watch.armed, watch.optimistic),
            thread.vm.region.read(thread.stack, OwnSlots.SIZE),
            self._stacks.of(thread),
        )
