"""Turns the kernel's log into events."""

from typing import TYPE_CHECKING

from tjvm.classfile.bytecode import decode, instructions
from tjvm.explore.model import HALF_INITIALIZED, KINDS, Event, Kind, Stale
from tjvm.explore.names import Names, field_at
from tjvm.explore.portraits import frame_at
from tjvm.explore.watching import records
from tjvm.explore.watching.records import LOG, LOG_LENGTH, ORDERS, Entry
from tjvm.heap.layout import ALIGNMENT_BITS, Header

if TYPE_CHECKING:
    from tjvm.classes.members import JavaField, JavaMethod
    from tjvm.explore.control import Control

_ACCESSES = (Kind.READ, Kind.WRITE, Kind.UPDATE)
_MOST_READ_AT_ONCE = 30_000
_ACCESSORS = ("java.lang.invoke.VarHandle.", "java.lang.invoke.MethodHandle.", "java.lang.reflect.Field.")


class Recording:
    """It reads the log when asked, and before each collection, while the addresses there still hold."""

    def __init__(self, names: Names) -> None:
        self.names = names
        self.events: list[Event] = []
        self.dropped = 0
        self.kept: int | None = None  # a stepper wants only so many of the latest events, and none for races
        self.details: dict[int, str] = {}  # what Python adds to an entry, by its number
        self.stale: dict[int, Stale] = {}  # by entry
        self.racing: dict[int, Event] = {}  # by entry
        self._read = 0
        self._assigned: set[str] = set()
        self._last_call: tuple[int, ...] = ()

    def copy(self) -> Recording:
        twin = Recording(self.names.copy())
        twin.events, twin.dropped, twin.details = self.events[:], self.dropped, self.details.copy()
        twin.racing, twin._read, twin._assigned = self.racing.copy(), self._read, self._assigned.copy()
        twin.kept, twin.stale = self.kept, self.stale.copy()
        return twin

    def catch_up(self, control: Control) -> None:
        count, region = control.search.log_count, control.vm.region
        if count == self._read:
            return
        self.names.look_at_statics()
        first = max(self._read, count - (self.kept or _MOST_READ_AT_ONCE))
        if first > self._read:
            self.dropped, self.events = self.dropped + len(self.events) + first - self._read, []
        for number in range(first, count):
            entry = Entry(region, LOG + number % LOG_LENGTH * Entry.SIZE)
            if self._is_shown(control, entry) or number in self.stale:
                event = self._event(control, entry, self.details.pop(number, ""))
                self.events.append(event._replace(stale=self.stale.get(number)))
        if self.kept and (extra := len(self.events) - self.kept) > 0:
            self.dropped, self.events = self.dropped + extra, self.events[extra:]
        for race in range(0 if self.kept else control.search.race_count):
            for side in (0, records.Access.SIZE):
                at = records.RACES + race * records.RACE_SIZE + records.RaceRecord.SIZE + side
                number = records.Access.entry.read(region, at)
                if number >= max(self._read if control.collections else 0, count - LOG_LENGTH):
                    entry = Entry(region, LOG + number % LOG_LENGTH * Entry.SIZE)
                    event = self._event(control, entry, "")._replace(stale=self.stale.get(number))
                    self.racing.setdefault(number, event)
        self._read = count

    def _is_shown(self, control: Control, entry: Entry) -> bool:
        """One plain access stands for a library call, unless others race. Constants are left out."""
        kind = KINDS[entry.kind]
        call, last = (entry.number, entry.user_pc, entry.call, entry.step), self._last_call
        if kind in _ACCESSES and entry.order == records.PLAIN:
            if control.vm.region.bytes[records.NOTES + entry.pc] & records.RACY or entry.has_result:
                return True
            if entry.mode != records.APPLICATION:
                self._last_call = call
                return call != last
            field = self._field(control, entry)
            if field and field.is_static and kind is Kind.WRITE:
                self._assigned.add(repr(field))
            if field and field.name.startswith(("$", "this$", "val$")):
                return False
            if field and field.is_final and kind is Kind.READ:
                return self._is_half_initialized(control, entry)
        if kind in (Kind.LOCK, Kind.UNLOCK, Kind.READ, Kind.WRITE, Kind.UPDATE, Kind.NOTIFY_ALL):
            return bool(entry.user_method) or entry.mode != records.QUIET
        return True

    def _field(self, control: Control, entry: Entry) -> JavaField | None:
        if not entry.holder:
            return None
        return field_at(control.vm.classes, Header.shape.read(entry.views, entry.holder), entry.offset)

    def _is_half_initialized(self, control: Control, entry: Entry) -> bool:
        field = self._field(control, entry) if entry.initializing and not entry.value else None
        if not field or repr(field) in self._assigned:
            return False
        initializer = field.holder.declared_method("<clinit>", "()V")
        if not initializer or not initializer.info.code:
            return False
        if initializer.address == entry.user_method and not field.is_final:
            return False
        pool, code = field.holder.file.pool, instructions(initializer.info.code.bytecode)
        return any(
            each.mnemonic == "putstatic" and pool.member(each.operands[0])[1] == field.name for each in code
        )

    def _event(self, control: Control, entry: Entry, detail: str) -> Event:
        classes, names, kind = control.vm.classes, self.names, KINDS[entry.kind]
        event = Event(entry.step, control.actors[entry.number].id, kind, detail=detail)
        if entry.user_method:
            method = classes.method_at(entry.user_method)
            event = event._replace(frame=frame_at(method, entry.user_pc - method.code))
        if (
            entry.call
            and entry.user_method
            and (call := classes.method_at(entry.call)).holder is not control.vm.glue
        ):
            receiver = names.at(entry.receiver << ALIGNMENT_BITS) if entry.receiver else ""
            result = names.value(call.descriptor.rpartition(")")[2], entry.result) if entry.has_result else ""
            event = event._replace(call=_as_written(entry, method, call), receiver=receiver, result=result)
        if kind in _ACCESSES:
            return self._access(control, entry, event)
        if kind is Kind.NOTIFY and entry.value:  # the kernel's, where nobody was waiting
            call = classes.method_at(entry.value)
            event = event._replace(
                kind=Kind.NOTIFY if call.name == "notify" else Kind.NOTIFY_ALL, call=repr(call)
            )
        subject = names.at(entry.holder) if entry.holder and kind is not Kind.END else ""
        return event._replace(
            subject=subject, other=control.actors[entry.previous - 1].id if entry.previous else ""
        )

    def _access(self, control: Control, entry: Entry, event: Event) -> Event:
        subject, field, descriptor = self.names.variable(entry.holder, entry.offset)
        if event.call.startswith(_ACCESSORS) and entry.mode == records.CONDUIT:  # it is the program's own
            event = event._replace(call="", receiver="", result="")
        if entry.order == records.PLAIN and entry.previous != entry.value:  # a copy of many variables
            many = f"{field[:-1]}...]" if field.startswith("[") else "*"
            return event._replace(subject=subject, field=many, order=ORDERS[entry.order])
        return event._replace(
            subject=subject,
            field=field,
            value=self.names.value(descriptor, entry.value),
            previous=self.names.value(descriptor, entry.previous) if event.kind is Kind.UPDATE else "",
            order=ORDERS[entry.order],
            detail=HALF_INITIALIZED if self._is_half_initialized(control, entry) else "",
        )


def _as_written(entry: Entry, caller: JavaMethod, called: JavaMethod) -> str:
    """A call on a handle is linked to an adapter, whose name would mean nothing to the reader."""
    if called.holder.package == "java/lang/invoke" and caller.info.code:
        instruction = decode(caller.info.code.bytecode, entry.user_pc - caller.code)
        if instruction.mnemonic == "invokevirtual":
            pool = caller.holder.file.pool
            owner, name, _ = pool.member(instruction.operands[0])
            return f"{pool.class_name(owner).replace('/', '.')}.{name}"
    return repr(called)
