"""What reduction sees of a Java program: its steps' operations, and what its threads are about to wait
for."""

import functools
import zlib
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from tjvm.engine.frames import StackFrame
from tjvm.engine.records import OWNER_SHIFT, Frame
from tjvm.explore import timing
from tjvm.explore.model import KINDS, Ending, Kind
from tjvm.explore.strategies.base import Operation
from tjvm.explore.systematic.caveats import Caveat
from tjvm.explore.systematic.reduction import Join
from tjvm.explore.systematic.stacks import stack_of
from tjvm.explore.systematic.states import States
from tjvm.explore.watching import records
from tjvm.explore.watching.records import HOST, LOG, LOG_LENGTH, TRUSTED, WATCH_SIZE, WATCHES, Entry
from tjvm.explore.weak.records import FLUSHED, TOTAL_ORDER
from tjvm.heap.layout import Header, Slot
from tjvm.threads.records import ENTERING, OUTSIDE

if TYPE_CHECKING:
    from tjvm.explore.actor import Actor
    from tjvm.explore.control import Control
    from tjvm.explore.rig import Rig

_ON_THREADS = frozenset({Kind.PARK, Kind.UNPARK, Kind.INTERRUPT, Kind.SLEEP, Kind.WAKE})
_ACCESSES = frozenset({Kind.READ, Kind.WRITE, Kind.UPDATE})
_WAIT_SET = 1  # added to a monitor's location: an interrupt changes who waits there without holding it
# Under weak memory, what volatile accesses add to. They commute with each other there, as reads do.
_VOLATILE_READ = [Operation(Kind.READ, TOTAL_ORDER, False)]
_VOLATILE_WRITE = [*_VOLATILE_READ, Operation(Kind.READ, FLUSHED, False)]


@functools.cache
def _location_of(thread_id: str) -> int:
    """Not the address of its record, which passes to another thread when this one ends."""
    return ~zlib.crc32(thread_id.encode())


class JavaLens:
    def __init__(self, rig: Rig, interrupted: Iterable[str], mixes_modes: bool) -> None:
        self._vm, self._weak, self._sandbox = rig.vm, rig.weak, rig.sandbox
        self.interrupted = set(interrupted)
        """Threads that something interrupts in some schedule. Their joins have to be run."""
        self.joiners: set[str] = set()
        """Threads whose joins were taken to last until the other thread ends."""
        self.mixes_modes = mixes_modes
        """Whether some schedule makes a plain access through a var handle. More states differ then."""
        self.caveats: set[Caveat] = set()
        thread = rig.vm.classes.boot("java/lang/Thread")
        self._join, self._alive_offset = thread.method("join", "(J)V").address, rig.vm.lifecycle.alive_offset
        self._get_state = thread.method("threadState", "()Ljava/lang/Thread$State;").address
        self._wait = rig.vm.classes.boot("java/lang/Object").method("wait0", "(J)V").address
        self._has_daemons = False
        self.states = states = States(rig, mixes_modes)
        self.glance, self.fingerprint = states.glance, states.fingerprint
        self._overflows = rig.weak.overflows if rig.weak else 0

    def review(self, control: Control) -> None:
        """Note what limits the worth of the execution that has ended."""
        self.mixes_modes |= bool(control.search.mixes_modes)
        caveats = {
            Caveat.CUT: control.ending is Ending.STEP_BOUND,
            Caveat.COLLECTION: control.collections and len(control.actors) > 1,
            Caveat.CROWD: len(control.actors) > records.CLOCK_WIDTH,
            Caveat.HISTORY: self._weak and self._weak.overflows > self._overflows,
            Caveat.RELAXED: control.setup.racy,
            Caveat.OUTSIDE: not self._sandbox.can_mark,
            Caveat.CLOCK: any(actor.clock_reads for actor in control.actors),
        }
        self.caveats.update(caveat for caveat, applies in caveats.items() if applies)

    def is_alone(self, control: Control) -> bool:
        return not control.search.width

    def runnable(self, control: Control) -> Sequence[Actor]:
        enabled = control.enabled
        return [actor for actor in control.actors if actor.state == ENTERING or actor in enabled]

    def pending(self, actor: Actor) -> Operation:
        operation = actor.pending
        return (
            operation._replace(location=_location_of(actor.id)) if operation.kind is Kind.PARK else operation
        )

    def operations(self, control: Control, actor: Actor) -> Sequence[Operation]:
        operations = []
        for entry in self._entries(control):
            kind, location = KINDS[entry.kind], entry.holder + entry.offset
            if kind in _ACCESSES:
                self._review_access(entry, location)
                if self._weak and entry.order == records.VOLATILE:
                    operations += _VOLATILE_READ if kind is Kind.READ else _VOLATILE_WRITE
            elif kind in _ON_THREADS:
                index = (location - WATCHES) // WATCH_SIZE
                subject = actor if location == actor.watch else control.by_thread[self._vm.threads[index]]
                location = _location_of(subject.id)
                if kind is Kind.INTERRUPT:
                    operations += self._interrupting(subject)
            elif kind is Kind.BEGIN or (kind is Kind.START and not entry.holder):
                location = 0  # a thread's first step follows its start anyway
            elif kind is Kind.NOTIFY or kind is Kind.NOTIFY_ALL:
                operations.append(Operation(kind, location + _WAIT_SET, True))
            if kind is Kind.PARK or (kind is Kind.WAIT and entry.mode != records.QUIET):
                self.caveats.add(Caveat.WAITING)
            operations.append(Operation(kind, location, kind is not Kind.READ and kind is not Kind.USE))
        if not actor.ended:
            self._review_thread(actor)
        return operations

    def _entries(self, control: Control) -> Iterator[Entry]:
        numbers = range(control.turn_began_at, control.search.log_count)
        if len(numbers) > LOG_LENGTH:
            self.caveats.add(Caveat.CUT)
        return (Entry(self._vm.region, LOG + number % LOG_LENGTH * Entry.SIZE) for number in numbers)

    def _review_access(self, entry: Entry, location: int) -> None:
        if location == records.RACING_COPY:
            self.caveats.add(Caveat.RACING_COPY)
        elif records.PLAIN < entry.order < records.VOLATILE and entry.mode < TRUSTED:
            self.caveats.add(Caveat.RELAXED)

    def _review_thread(self, actor: Actor) -> None:
        thread = actor.thread
        self._has_daemons = self._has_daemons or bool(thread.daemon and not thread.service)
        if actor.deadline and not timing.is_short_sleep(actor):
            self.caveats.add(Caveat.TIMEOUT)
        if actor.state == OUTSIDE and not thread.service:
            self.caveats.add(Caveat.OUTSIDE)
        if Frame.method.read(thread.views, thread.fp) == self._get_state:
            asker = Frame.mode.read(thread.views, thread.fp + 2 * Frame.SIZE)
            if asker in (records.APPLICATION, records.PROXY):
                self.caveats.add(Caveat.THREAD_STATE)

    def _interrupting(self, target: Actor) -> list[Operation]:
        self.interrupted.add(target.id)
        frame = StackFrame(self._vm.classes, target.thread.fp)
        if frame.method != self._wait:
            return []
        return [Operation(Kind.INTERRUPT, frame.local("L", 0).address + _WAIT_SET, True)]

    def ending(self, control: Control) -> Sequence[Operation]:
        """An earlier end would only have cut other threads short, and that shows in nothing but their
        output."""
        cuts_short = (
            self._has_daemons or control.ending is not Ending.FINISHED or control.options.ends_with_main
        )
        return [Operation(Kind.EXIT, HOST, False)] if cuts_short else []

    def state(self, actor: Actor) -> Hashable:
        return (
            actor.changes,
            actor.clock_reads,
            actor.state,
            actor.thread.hash_state,
            stack_of(actor.thread),
        )

    def would_block(self, control: Control, actor: Actor) -> bool:
        """A thread that closes a cycle of waiting is let block, so that the deadlock shows while others go
        on."""
        if actor.pending.kind is Kind.PARK:
            return not actor.thread.permit and self.needs_permit(control, actor)
        if self._owner(control, actor) in (None, actor):
            return False
        owner: Actor | None = actor
        for _ in control.actors:
            owner = owner and self._owner(control, owner)
            if owner is actor:
                return actor not in control.enabled
        return True

    def _owner(self, control: Control, actor: Actor) -> Actor | None:
        kind, location, _ = actor.pending
        index = 0
        if kind is Kind.LOCK:
            index = Header.lock.read(self._vm.region, location) >> OWNER_SHIFT
        elif kind is Kind.INITIALIZE:
            index = self._vm.region.i32[location >> 2]
        return control.by_thread.get(self._vm.threads[index]) if index > 0 else None

    def joined(self, control: Control, actor: Actor) -> Join | None:
        thread, region = actor.thread, self._vm.region
        if Frame.method.read(region, thread.fp) != self._join or actor.id in self.interrupted:
            return None
        kind, location, _ = actor.pending
        if (
            kind is not Kind.LOCK
            or StackFrame(self._vm.classes, thread.fp).local("J", 1)
            or thread.is_interrupted
        ):
            return None
        self.joiners.add(actor.id)
        alive = location + self._alive_offset
        return Join(alive, bool(self._vm.region.i64[alive >> 3]))

    def needs_permit(self, control: Control, actor: Actor) -> bool:
        thread = actor.thread
        time = self._vm.region.read(thread.sp - 2 * Slot.SIZE, 2 * Slot.SIZE)  # Unsafe.park's last argument
        return not (any(time) or thread.is_interrupted)

    def catches_up(self, control: Control, actor: Actor, since: int) -> bool:
        return any(
            miss.reader == actor.number and miss.step > since and not miss.lasts(actor)
            for miss in control.misses
        )
