"""The watching interpreter under `--memory weak`."""

from tjvm.classes.records import CONSTRUCTOR, MethodRecord
from tjvm.codegen import memory
from tjvm.codegen.flow import Variable, block, when
from tjvm.codegen.values import BITS, I1, I32, Value, const
from tjvm.engine import machine
from tjvm.engine.machine import FIELD, RAW, Place
from tjvm.explore.watching import log, records, shadow
from tjvm.explore.watching.records import MUTED, READ, TRUSTED, WRITE, Cell, Watch
from tjvm.explore.watching.watcher import ORDER_NUMBERS, Watcher
from tjvm.explore.weak import history
from tjvm.explore.weak.records import FLUSHED, QUESTION, TOTAL_ORDER, WEAK_READ, Question, Version
from tjvm.heap.kinds import REFERENCE, Kind
from tjvm.heap.layout import address_of
from tjvm.heap.region import SEARCH_STATE


class WeakWatcher(Watcher):
    def _is_weak(self, place: Place) -> Value:
        """Whether this is a scheduling point of the program's own. The library's accesses stay in order."""
        if place.order != memory.PLAIN:
            return (self.mode != MUTED) & (self.mode < TRUSTED) & shadow.is_tracking()
        notes = shadow.notes_of(self.pc)
        is_point = (notes & records.RACY | records.Search.every_access.load(SEARCH_STATE)) != 0
        return self.is_checked(place) & is_point & (notes & records.HARMLESS == 0) & shadow.is_tracking()

    def read(self, place: Place) -> Value:
        self.observe(place, machine.READ)
        bits = Variable(self._stored_bits(place))
        cell, released = Variable(0), Variable(0)
        version = Variable(history.newest(place.address))
        with when((version.get() != 0) & self._is_weak(place), likely=False), block() as latest:
            if place.order == memory.VOLATILE:
                latest.jump_if(Version.is_settled.load(version.get()) != 0)
            latest.jump_if(~history.may_be_stale(self.thread, place.address, place.kind.size, bits.get()))
            chosen = self._ask(place)
            if place.order == memory.VOLATILE:
                Version.is_settled.store(chosen, 1)
                self._depend_on(FLUSHED)
            latest.jump_if(chosen == version.get())
            # For the length of this read, the variable has released only what it had by then.
            cell.set(shadow.find(place.address))
            released.set(Cell.clock.load(cell.get()))
            Cell.clock.store(cell.get(), Version.released.at(chosen))
            version.set(chosen)
            bits.set(Version.value.load(chosen))
        if place.order == memory.PLAIN:
            with when(self.is_checked(place)):
                shadow.gather(Watch.glimpsed.at(self.watch), place.address)
        else:
            with when(version.get() != 0):
                history.note_seen(self.thread, version.get())
        self.accessed(place, READ, bits.get(), bits.get(), const(0, I1))
        with when(cell.get() != 0):
            Cell.clock.store(cell.get(), released.get())
        if place.kind is REFERENCE and place.sort in (FIELD, RAW):
            history.follow_reference(self.thread, place.holder, place.offset)
        stored = place.kind.stored
        return place.kind.widen(bits.get().to(f"i{BITS[stored]}").bits_as(stored))

    def _ask(self, place: Place) -> Value:
        answer = Question.answer.load(QUESTION)
        with self.unless(answer != 0):
            Question.holder.store(QUESTION, place.holder)
            Question.offset.store(QUESTION, place.offset)
            Question.order.store(QUESTION, ORDER_NUMBERS[place.order])
            self.trap(WEAK_READ)
        Question.answer.store(QUESTION, 0)
        return answer

    def _depend_on(self, key: int) -> None:
        """Tell a complete search that this step does not commute with those that release to this cell."""
        with when(log.is_footprint()):
            log.append(*self.position, WRITE, 0, key)

    def accessed(self, place: Place, kind: int, old: Value, new: Value, stored: Value) -> None:
        if kind != READ:
            version = history.newest(place.address)
            with when(stored & ((version != 0) | self._is_weak(place)), likely=False):
                settled = int(place.order == memory.VOLATILE)
                history.add_version(self.thread, place.address, place.kind.size, old, new, settled)
            with when(~stored & (version != 0)):
                history.note_seen(self.thread, version)
        super().accessed(place, kind, old, new, stored)
        if place.order == memory.VOLATILE:
            with when(self.mode != MUTED):
                shadow.release(self.thread, TOTAL_ORDER)
                with when(stored):
                    shadow.release(self.thread, FLUSHED)
        elif place.order == memory.PLAIN and kind == WRITE:  # fences order plain accesses too
            fenced = Watch.fenced.at(self.watch)
            has_fenced = memory.load(I32, fenced + shadow.place_of(Watch.number.load(self.watch))) != 0
            with when(has_fenced & self.is_checked(place), likely=False):
                shadow.publish(place.address, fenced)

    def observe_range(self, holder: Value, offset: Value, size: Value, action: str) -> None:
        super().observe_range(holder, offset, size, action)
        if action == machine.WRITE:
            history.forget_range(holder + offset, size)

    def fence(self, order: str) -> None:
        if order == memory.VOLATILE:
            with when(self.mode != MUTED):
                self.point(records.UPDATE, TOTAL_ORDER)
        super().fence(order)
        if order == memory.VOLATILE:
            with when((self.mode != MUTED) & shadow.is_tracking()):
                history.full_fence(self.thread)
                self._depend_on(TOTAL_ORDER)
                self._depend_on(FLUSHED)

    def leave(self, kind: Kind | None) -> None:
        if kind is None:
            with when((MethodRecord.traits.load(self.method) & CONSTRUCTOR != 0) & shadow.is_tracking()):
                history.freeze(self.thread, address_of(self.local(REFERENCE, const(0, I32))))
        super().leave(kind)
