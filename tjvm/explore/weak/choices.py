"""Python's half: which of a variable's values a read may see.

A read sees no write older than one that is known to it. A write is known if it, or a coherent read of it,
happens before the read; if the total order has it before a full fence that does; or if it came before the
freeze of an object whose final field has led here.
"""

import functools
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from tjvm.explore.model import Stale
from tjvm.explore.names import field_at
from tjvm.explore.watching.records import CLOCK_WIDTH, PLAIN, VOLATILE, Watch
from tjvm.explore.weak import history
from tjvm.explore.weak.records import (
    FINAL_READS,
    FLUSHED,
    QUESTION,
    TOTAL_ORDER,
    Fence,
    FinalRead,
    Mark,
    Question,
    Version,
)
from tjvm.heap.layout import Header

if TYPE_CHECKING:
    from tjvm.explore.actor import Actor
    from tjvm.explore.rig import Rig
    from tjvm.threads.thread import JavaThread

MOST_VERSIONS = 64  # that one read chooses among
_FOREVER = 1 << 31


class Miss(NamedTuple):
    """A stale read."""

    reader: int
    step: int
    lasts: Callable[[Actor], bool]
    """Whether this thread could go on seeing that value. Only a plain read need never catch up."""


class WeakReads:
    def __init__(self, rig: Rig) -> None:
        self._rig, self._region, self._search = rig, rig.vm.region, rig.search
        self._head, self._clock_of = rig.vm.kernel[history.head], rig.vm.kernel[history.clock_of]
        self._question = Question(rig.vm.region, QUESTION)
        self.overflows = 0
        """How many reads could have seen more than MOST_VERSIONS writes."""

    def answer(self, thread: JavaThread) -> None:
        """The handler of the WEAK_READ trap. The read then runs again."""
        control, question, search = self._rig.control, self._question, self._search
        actor, key, order = control.by_thread[thread], question.holder + question.offset, question.order
        versions = self._visible(actor, key, order)
        if question.holder and self._is_final(
            Header.shape.read(self._region, question.holder), question.offset
        ):
            del versions[1:]
        # To a plain read, which orders nothing, two writes of one value are the same.
        options: dict[int, int] = {}
        for index, version in enumerate(versions):
            options.setdefault(version.value if order == PLAIN else index, index)
        index = [*options.values()][control.pick(len(options))]
        chosen = versions[index]
        question.answer, search.granted = chosen.address, 1
        if index:
            control.misses.append(
                Miss(actor.number, search.steps, functools.partial(self._lasts, key, order, chosen.address))
            )
            if recording := self._rig.recording:
                recording.stale[search.log_count] = Stale(chosen.step, versions[index - 1].step)

    def _lasts(self, key: int, order: int, version: int, actor: Actor) -> bool:
        return order == PLAIN and any(each.address == version for each in self._visible(actor, key, order))

    def _is_final(self, shape: int, offset: int) -> bool:
        field = field_at(self._rig.vm.classes, shape, offset)
        return bool(field and field.is_final)

    def _visible(self, actor: Actor, key: int, order: int) -> list[Version]:
        """Newest first."""
        clock, frozen = self._view(Watch(self._region, actor.watch))
        if order == VOLATILE and (flushed := self._clock_of(FLUSHED)):
            clock = list(map(max, clock, self._clock(flushed), strict=True))
        visible: list[Version] = []
        for version in self._chain(Version, key):
            if len(visible) == MOST_VERSIONS:
                self.overflows += 1
                break
            visible.append(version)
            seen = zip(self._clock(version.address + Version.seen.offset), clock, strict=True)
            is_known = version.time <= frozen or any(0 < time <= known for time, known in seen)
            if is_known or (order == VOLATILE and version.is_settled):
                break
        return visible

    def _view(self, watch: Watch) -> tuple[list[int], int]:
        """The thread's vector clock with what fences add, and the time up to which final fields show all."""
        clock = list(self._clock(watch.address + Watch.clock.offset))
        clock[watch.number % CLOCK_WIDTH] = _FOREVER

        def precedes(mark: Mark) -> bool:
            return mark.time <= clock[mark.number % CLOCK_WIDTH]

        if fence := next(filter(precedes, self._chain(Fence, TOTAL_ORDER)), None):
            clock = list(map(max, clock, self._clock(fence.address + Fence.clock.offset), strict=True))
        reads = filter(precedes, self._chain(FinalRead, FINAL_READS))
        return clock, max(
            (read.frozen for read in reads if self._is_final(read.shape, read.offset)), default=0
        )

    def _clock(self, address: int) -> Sequence[int]:
        return self._region.i32[address >> 2 : address + self._search.width >> 2]

    def _chain[Link: Version | Mark](self, record: type[Link], key: int) -> Iterator[Link]:
        address = self._head(key)
        while address:
            link = record(self._region, address)
            yield link
            address = link.older
