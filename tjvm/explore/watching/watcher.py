"""The watching interpreter: the plain one, with every hook filled in."""

from tjvm.classes.records import ClassRecord, MethodRecord
from tjvm.codegen import memory
from tjvm.codegen.flow import block, when
from tjvm.codegen.values import BITS, I1, I8, I32, I64, Operand, Value, const, select
from tjvm.engine import locking, machine
from tjvm.engine.interpreter import Interpreter
from tjvm.engine.machine import RAW, Place
from tjvm.engine.records import Context, Frame
from tjvm.explore.watching import accesses, log, points, records, shadow
from tjvm.explore.watching.records import (
    APPLICATION,
    CONDUIT,
    MUTED,
    PROXY,
    QUIET,
    READ,
    TRUSTED,
    UPDATE,
    WRITE,
    Entry,
    Search,
    Watch,
    watch_of,
)
from tjvm.heap.kinds import REFERENCE, Kind
from tjvm.heap.layout import Slot, address_of
from tjvm.heap.region import SEARCH_STATE as STATE

ORDER_NUMBERS = {
    memory.PLAIN: records.PLAIN,
    memory.OPAQUE: records.OPAQUE,
    memory.ACQUIRE: records.ACQUIRE,
    memory.RELEASE: records.RELEASE,
    memory.VOLATILE: records.VOLATILE,
}
_KINDS = {machine.READ: READ, machine.WRITE: WRITE, machine.UPDATE: UPDATE}


def bits_of(stored: Value) -> Value:
    return stored.bits_as(f"i{BITS[stored.type]}").unsigned()


class Watcher(Interpreter):
    def __init__(self, name: str, length: int | None = None) -> None:
        super().__init__(name, length)
        if length:
            self._pause_for_stepper()

    @property
    def mode(self) -> Value:
        return Frame.mode.load(self.fp)

    @property
    def watch(self) -> Value:
        return watch_of(self.thread)

    @property
    def position(self) -> tuple[Value, Value, Value]:
        return self.thread, self.fp, self.pc

    def point(self, kind: int, location: Operand) -> None:
        with self.unless(points.passes(self.thread, self.mode, self.pc, kind, location)):
            self.trap(records.POINT)

    def _pause_for_stepper(self) -> None:
        with when(Search.pausing.load(STATE) != records.NO_PAUSES, likely=False):
            with self.unless(~points.pauses(*self.position)):
                self.trap(records.PAUSE)

    # Frames.

    def _policy(self, method: Value) -> Value:
        return memory.load(I8, (method >> 3) + records.POLICIES).to(I64) - 1

    def enter(self, method: Value, advance: Value) -> None:
        with when(self._policy(method) < 0, likely=False):
            is_library = ClassRecord.application.load(MethodRecord.holder_address.load(method)) == 0
            with self.unless(is_library & (self.mode == MUTED)):
                self.trap(records.CLASSIFY, method)
        super().enter(method, advance)

    def begin(self, method: Value) -> None:
        caller, policy = Frame.mode.load(self.fp + Frame.SIZE), self._policy(method)
        mode = memory.load(I8, caller.to(I64) * records.POLICY_COUNT + policy + (records.TRANSITIONS + 1))
        Frame.mode.store(self.fp, mode)
        with when(mode.to(I32) != caller):
            with when(mode == QUIET):
                Watch.armed.store(self.watch, 1)
            with when((policy == records.OPTIMISTIC) | (policy == records.VALIDATING)):
                Watch.optimistic.store(self.watch, (policy == records.OPTIMISTIC).to(I32))
            with when(mode == APPLICATION):  # a call through a method handle does not use_class
                statics = address_of(
                    self.root(ClassRecord.statics.load(MethodRecord.holder_address.load(method)))
                )
                accesses.use(self.thread, self.fp, MethodRecord.code.load(method), statics)
        with when(policy >= records.GIVING, likely=False):
            with when(policy == records.GIVING):
                shadow.release(self.thread, records.HANDED_OVER)
            shadow.acquire(self.thread, records.HANDED_OVER)
        super().begin(method)

    def leave(self, kind: Kind | None) -> None:
        if kind:
            with when(log.is_recording(), likely=False):
                log.returned(self.thread, self.fp, bits_of(self.peek(kind, const(kind.slots * Slot.SIZE))))
        super().leave(kind)

    def jump(self, offset: Value) -> None:
        self.poll()
        with when((offset <= 0) & (self.mode != MUTED)):
            loops = Watch.loops.load(self.watch)
            Watch.loops.store(self.watch, loops + 1)
            with when(loops >= points.LOOPS_PER_POINT, likely=False):
                self.point(records.LOOP, 0)
        self.dispatch(self.pc + offset.to(I64))

    def use_class(self, statics_root: Value) -> Value:
        statics = super().use_class(statics_root)
        with when((self.mode == APPLICATION) | (self.mode == PROXY)):
            accesses.use(*self.position, statics)
        return statics

    def allocate(self, klass: Value, size: Value) -> Value:
        with when(self.mode == APPLICATION):  # a loop that only allocates may be waiting for the collector
            Search.digest.add(STATE, 1)
        return super().allocate(klass, size)

    # The heap.

    def is_checked(self, place: Place) -> Value:
        """Whether a plain access here is the program's business."""
        return (self.mode == APPLICATION) | (self.mode == (CONDUIT if place.sort == RAW else records.OPEN))

    def observe(self, place: Place, action: str) -> None:
        if place.order != memory.PLAIN or action == machine.UPDATE:
            with when(self.mode != MUTED):
                self.point(_KINDS[action], place.address)
            return
        with when(self.is_checked(place)):
            wanted = Search.every_access.load(STATE) | Watch.optimistic.load(self.watch)
            with when(shadow.notes_of(self.pc) & records.RACY | wanted != 0, likely=False):
                self.point(_KINDS[action], place.address)

    def accessed(self, place: Place, kind: int, old: Value, new: Value, stored: Value) -> None:
        """Follows each access. The values are as `bits_of` gives them."""
        if kind != READ:
            points.note_write(self.thread, place.address, old, new)
        if place.order != memory.PLAIN:
            order = ORDER_NUMBERS[place.order]
            with when(self.mode != MUTED):
                accesses.ordered(
                    *self.position, kind, order, place.holder, place.offset, old, new, stored.to(I32)
                )
                if place.sort != RAW:
                    shadow.note_volatile(place.address)
            return
        with block() as done:
            with when(self.is_checked(place)):
                if place.sort == RAW:
                    Search.mixes_modes.store(STATE, 1)
                    # Reflection reaches a static field with no use_class.
                    with when(place.holder != 0), when(log.is_statics(place.holder)):
                        accesses.use(*self.position, place.holder)
                accesses.plain(*self.position, kind, place.holder, place.offset, new)
                done.jump()
            if place.kind is REFERENCE and (kind == READ or place.sort == RAW):
                with when((self.mode >= TRUSTED) & shadow.is_tracking()):  # it may publish without saying so
                    (shadow.acquire if kind == READ else shadow.release)(self.thread, place.address)

    def _stored_bits(self, place: Place) -> Value:
        return bits_of(memory.load(place.kind.stored, place.address, self.alias(place)))

    def read(self, place: Place) -> Value:
        value = super().read(place)
        bits = bits_of(place.kind.narrow(value))
        self.accessed(place, READ, bits, bits, const(0, I1))
        return value

    def write(self, place: Place, value: Value) -> None:
        old = self._stored_bits(place)
        super().write(place, value)
        self.accessed(place, WRITE, old, bits_of(place.kind.narrow(value)), const(1, I1))

    def compare_and_exchange(self, place: Place, expected: Value, replacement: Value) -> Value:
        found = super().compare_and_exchange(place, expected, replacement)
        self.accessed(place, UPDATE, bits_of(found), self._stored_bits(place), found == expected)
        return found

    def fetch_and(self, operation: str, place: Place, operand: Value) -> Value:
        found = super().fetch_and(operation, place, operand)
        self.accessed(place, UPDATE, bits_of(found), self._stored_bits(place), const(1, I1))
        return found

    def observe_range(self, holder: Value, offset: Value, size: Value, action: str) -> None:
        if action == machine.WRITE:
            points.note_change(self.thread, const(1))
        with when(accesses.is_checked(self.mode)):
            accesses.plain_range(*self.position, _KINDS[action], holder, offset, size)

    def fence(self, order: str) -> None:
        with when(self.mode != MUTED):
            shadow.fence(self.thread, ORDER_NUMBERS[order])

    # Monitors.

    def lock(self, holder: Value) -> None:
        is_new = ~locking.is_owner(self.thread, holder)
        with when(is_new & (self.mode != MUTED)):
            self.point(records.LOCK, holder)
        super().lock(holder)
        with when(is_new):
            accesses.monitor(*self.position, records.LOCK, holder)

    def unlock(self) -> None:
        """Not a scheduling point unless a stepper wants it: no thread is worse off for an earlier unlock."""
        entry = Context.locks.load(self.thread)
        with when(Slot.primitive.load(entry) == 0):
            holder = address_of(Slot.reference.load(entry))
            with when((Search.every_access.load(STATE) != 0) & (self.mode == APPLICATION), likely=False):
                self.point(records.UNLOCK, holder)
            accesses.monitor(*self.position, records.UNLOCK, holder)
        super().unlock()

    def end_slice(self) -> None:
        """A monitor that others wait for has come free."""
        Search.fuel.store(STATE, 0)

    def notified_nobody(self, holder: Value) -> None:
        with when(log.is_recording() & (self.mode == APPLICATION)):
            Entry.value.store(log.append(*self.position, records.NOTIFY, holder, 0), self.callee)

    def spin_hint(self) -> None:
        with when(self.mode != MUTED):
            self.point(records.YIELD, 0)
            with when(log.is_recording()):
                log.append(*self.position, records.YIELD, 0, 0)

    def identity_hash(self, holder: Value) -> Value:
        return locking.identity_hash(select(self.mode == MUTED, records.NOISE_CONTEXT, self.thread), holder)
