"""The threads that exist: their records and their stacks."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tjvm.classes.errors import JavaError
from tjvm.classes.records import MethodRecord
from tjvm.engine.records import Frame, OwnSlots
from tjvm.heap.layout import MUTATOR_SIZE, mutator_address
from tjvm.heap.region import GB, KB, MB, STACKS, THREADS
from tjvm.threads.records import UNUSED
from tjvm.threads.thread import JavaThread

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.runtime import Runtime

MAX_THREADS = 200_000
DEFAULT_STACK, _SMALLEST_STACK, _LARGEST_STACK = 1 * MB, 128 * KB, 1 * GB
# Slots are twice as wide as an int, so a stack gets twice the bytes to reach the depth that HotSpot does.
_STACK_SCALE = 2
_LOCKS_SHARING_A_PAGE = 512  # bytes: a thread that holds few monitors touches no page for them

assert len(THREADS) // MUTATOR_SIZE > MAX_THREADS


class ThreadTable:
    def __init__(self, vm: Runtime) -> None:
        self._vm = vm
        self._known: dict[int, JavaThread] = {}
        self._free: list[tuple[int, int]] = vm.region.mirrored([])  # (index, size of its stack block)
        self._top: list[int] = vm.region.mirrored([STACKS.start])
        self.created = self.peak = 0
        self._pinned: list[JavaObject] = []
        vm.heap.before_collection.append(self._pin_running_classes)
        vm.heap.after_collection.append(lambda full: self._pinned.clear())

    def __getitem__(self, index: int) -> JavaThread:
        if index not in self._known:
            self._known[index] = JavaThread(self._vm.region, mutator_address(index), self._vm)
        return self._known[index]

    def __iter__(self) -> Iterator[JavaThread]:
        every = map(self.__getitem__, range(1, self._vm.heap.state.thread_count))
        return (thread for thread in every if thread.state != UNUSED)

    def of(self, java_object: JavaObject | None) -> JavaThread | None:
        """None unless the thread has started and not yet terminated."""
        index = java_object["eetop"] if java_object else 0
        return self[index] if index else None

    def create(self, stack_size: int = 0) -> JavaThread:
        """A thread with an empty stack, which the scheduler does not know yet."""
        asked = stack_size if stack_size > 0 else self._vm.target.stack_size or DEFAULT_STACK
        size = min(max(asked, _SMALLEST_STACK), _LARGEST_STACK) * _STACK_SCALE & -64 * KB
        block = size + size // 4
        index, start = self._reuse(block) or self._extend(block)
        thread, region = self[index], self._vm.region
        region.write(thread.address, bytes(MUTATOR_SIZE))
        thread.reset_statistics()
        self.created += 1
        self.peak = max(self.peak, self._vm.heap.state.thread_count - 1 - len(self._free))
        thread.index, thread.locks_limit = index, start
        thread.stack = thread.locks = start + size // 4 + _LOCKS_SHARING_A_PAGE
        thread.stack_end = thread.fp = start + block
        thread.sp = thread.stack + OwnSlots.SIZE
        region.write(thread.stack, bytes(OwnSlots.SIZE))
        thread.hash_state = int.from_bytes(self._vm.scheduler.strategy.entropy(4), "little", signed=True) | 1
        return thread

    def _reuse(self, block: int) -> tuple[int, int] | None:
        for position in reversed(range(len(self._free))):
            if self._free[position][1] == block:
                index = self._free.pop(position)[0]
                return index, self[index].locks_limit
        return None

    def _extend(self, block: int) -> tuple[int, int]:
        state, start = self._vm.heap.state, self._top[0]
        index = state.thread_count
        if index > MAX_THREADS or start + block > STACKS.stop:
            message = f"unable to create native thread: {index - 1} threads exist already"
            raise JavaError("java/lang/OutOfMemoryError", message)
        self._top[0], state.thread_count = start + block, index + 1
        return index, start

    def release(self, thread: JavaThread) -> None:
        thread.state, thread.ticket = UNUSED, 0
        self._vm.heap.retire(thread.address)
        self._free.append((thread.index, thread.stack_end - thread.locks_limit))

    def used_ranges(self) -> list[range]:
        ranges = [range(THREADS.start, mutator_address(self._vm.heap.state.thread_count))]
        for thread in self:
            ranges += range(thread.locks, thread.sp), range(thread.fp, thread.stack_end)
        return ranges

    def _pin_running_classes(self, full: bool) -> None:
        """A frame keeps its class loaded, though the collector reads only its slots."""
        classes = self._vm.classes
        if full and (mortal := classes.loaders.unloading.mortal):
            words, methods = self._vm.region.u32, set[int]()
            for thread in self:
                methods.update(
                    words[Frame.method.offset + thread.fp >> 2 : thread.stack_end >> 2 : Frame.SIZE >> 2]
                )
            holders = {MethodRecord.holder_address.read(self._vm.region, method) for method in methods}
            self._pinned = [classes.at(holder).mirror_object for holder in holders.intersection(mortal)]
