"""What an opcode may do. Opcodes are written against this; each way of running them is a subclass.

One rule holds for every opcode: whatever can trap or detour comes before its first push or other effect,
so that the instruction can run again.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from tjvm.classes.records import INITIALIZED, Statics
from tjvm.codegen import memory
from tjvm.codegen.flow import Variable, when
from tjvm.codegen.records import Field
from tjvm.codegen.values import I1, I32, Operand, Value
from tjvm.engine import atomics, glue, locking, records
from tjvm.engine.records import Context, Frame
from tjvm.engine.subtypes import interface_methods, is_subtype
from tjvm.heap.allocation import allocate
from tjvm.heap.barrier import remember
from tjvm.heap.kinds import INT, REFERENCE, Kind
from tjvm.heap.layout import ArrayHeader, Header, Root, Shape, address_of

READ, WRITE, UPDATE = "read", "write", "update"
FIELD, STATIC, ELEMENT, RAW = "field", "static", "element", "raw"
_SPIN_COST = 200


class Place(NamedTuple):
    """A variable in the heap, and how it is accessed."""

    sort: str  # FIELD, STATIC, ELEMENT, or RAW for one that Unsafe names
    holder: Value  # the object's address, or 0 for off-heap memory
    offset: Value
    kind: Kind
    order: str = memory.PLAIN

    @property
    def address(self) -> Value:
        return self.holder + self.offset


class Machine(ABC):
    thread: Value  # the address of the running thread's record
    callee: Value  # in an intrinsic: the method that it stands in for

    # The instruction.

    @abstractmethod
    def operand(self, at: int, type_: str, signed: bool = False) -> Value:
        """The big-endian number `at` bytes after the opcode, as an int."""

    @abstractmethod
    def site(self, field: Field) -> Value: ...

    @abstractmethod
    def here(self) -> Value:
        """The instruction's address, as an int."""

    @abstractmethod
    def frames(self) -> Value:
        """Bring the thread's Frame records up to date, and give the top one."""

    # The frame. An opaque slot is whatever the subclass makes of one.

    @abstractmethod
    def push(self, kind: Kind, value: Value) -> None: ...

    @abstractmethod
    def pop(self, kind: Kind) -> Value: ...

    @abstractmethod
    def push_slot(self, slot: Any) -> None: ...

    @abstractmethod
    def pop_slot(self) -> Any: ...

    @abstractmethod
    def peek(self, kind: Kind, size: Value) -> Value:
        """The value that begins `size` bytes below the top of the operand stack."""

    @abstractmethod
    def drop(self, size: Value) -> None: ...

    @abstractmethod
    def spill_operands(self, size: Value) -> Value:
        """An address at which the top `size` bytes of the operand stack can be read as slots."""

    @abstractmethod
    def local(self, kind: Kind, index: Value) -> Value: ...

    @abstractmethod
    def set_local(self, kind: Kind, index: Value, value: Value) -> None: ...

    @abstractmethod
    def push_local(self, index: Value, slots: int) -> None:
        """Copy without looking, since `astore` may move a return address as well as a reference."""

    @abstractmethod
    def pop_local(self, index: Value, slots: int) -> None: ...

    # Control. Each of these ends the path that it is on.

    @abstractmethod
    def next(self, length: int | None = None) -> None:
        """Go on to the next instruction. An opcode that just ends does so too."""

    @abstractmethod
    def jump(self, offset: Value) -> None: ...

    @abstractmethod
    def switch(self, key: Value, dense: bool) -> None:
        """Jump through the instruction's table."""

    @abstractmethod
    def cases(self, key: Value, emitters: Mapping[int, Callable[[], None]]) -> None:
        """Finish the instruction with the emitter for `key`, which must be among them."""

    @abstractmethod
    def invoke(self, method: Value) -> None:
        """Call a method on the arguments that are on the stack."""

    @abstractmethod
    def decline(self) -> None:
        """In an intrinsic: leave the job to the method itself."""

    @abstractmethod
    def leave(self, kind: Kind | None) -> None: ...

    @abstractmethod
    def throw(self, exception: Value) -> None: ...

    @abstractmethod
    def trap(self, reason: int, argument: Operand = 0) -> None: ...

    @abstractmethod
    def detour(self, helper: int, *arguments: tuple[Kind, Value]) -> None:
        """Call one of glue.HELPERS in place of this instruction."""

    @abstractmethod
    def spend(self, amount: int) -> None:
        """Take from the time slice."""

    @abstractmethod
    def end_slice(self) -> None:
        """Have the next poll give up the turn."""

    @contextmanager
    def unless(self, condition: Value) -> Iterator[None]:
        """The rare way out of an instruction. The body must end its path."""
        with when(~condition, likely=False):
            yield

    def caller(self) -> Value:
        """The method that called the running one."""
        return Frame.method.load(self.frames() + Frame.SIZE)

    def branch(self, condition: Value, offset: Value) -> None:
        with when(condition):
            self.jump(offset)

    def dereference(self, reference: Value) -> Value:
        with self.unless(reference != 0):
            self.detour(glue.NULL_POINTER)
        return address_of(reference)

    def root(self, root: Value) -> Value:
        return Root.reference.load(root)

    def class_of(self, holder: Value) -> Value:
        return Header.shape.load(holder)

    def receiver_class(self, receiver: Value) -> Value:
        """The class on which a call is dispatched, or of the array that a reference is stored into."""
        return self.class_of(receiver)

    def interface_methods(self, klass: Value, interface: Value) -> Value:
        return interface_methods(klass, interface)

    def is_instance(self, reference: Value, klass: Value, null_is: bool = False) -> Value:
        answer = Variable(null_is, I1)
        with when(reference != 0):
            answer.set(is_subtype(self.class_of(address_of(reference)), klass))
        return answer.get()

    def checked_index(self, array: Value, index: Value) -> Value:
        """Gives the index, 64 bits wide."""
        length = ArrayHeader.length.load(array)
        with self.unless(index.below(length)):
            self.detour(glue.OUT_OF_BOUNDS, (INT, index), (INT, length))
        return index.unsigned()

    def linkage_field(self, holder: Value, offset: Value, kind: Kind) -> Value:
        """Linkage is the VM's business, not an access by the program, so it does not go through `read`."""
        return memory.load(I32, holder + offset)

    def use_class(self, statics_root: Value) -> Value:
        """An active use (JVMS 5.5). Gives the address of the class's statics."""
        statics = address_of(self.root(statics_root))
        state = Statics.state.load(statics, memory.ACQUIRE)
        with when(state != INITIALIZED, likely=False), self.unless(state == Context.index.load(self.thread)):
            self.detour(glue.INITIALIZE, (REFERENCE, self.root(Shape.mirror.load(self.class_of(statics)))))
        return statics

    # The heap. Every access to a Java variable, by opcode or intrinsic, goes through these.

    def allocate(self, klass: Value, size: Value) -> Value:
        address = allocate(self.thread, size, lambda: self.trap(records.MEMORY, size))
        Header.shape.store(address, klass)
        return address

    def set_length(self, array: Value, length: Value) -> None:
        """Of an array that has just been allocated."""
        ArrayHeader.length.store(array, length)

    def observe(self, place: Place, action: str) -> None:  # noqa: B027
        """Comes before each READ, WRITE or atomic UPDATE, and may trap."""

    def observe_range(self, holder: Value, offset: Value, size: Value, action: str) -> None:  # noqa: B027
        """Comes before a plain READ or WRITE of many bytes at once, and may trap."""

    def alias(self, place: Place) -> str | None:
        return "heap"

    def read(self, place: Place) -> Value:
        self.observe(place, READ)
        return place.kind.widen(memory.load(place.kind.stored, place.address, self.alias(place), place.order))

    def write(self, place: Place, value: Value) -> None:
        self.observe(place, WRITE)
        atomics.store(place.address, place.kind.narrow(value), self.alias(place), place.order)
        self._written(place)

    def compare_and_exchange(self, place: Place, expected: Value, replacement: Value) -> Value:
        self.observe(place, UPDATE)
        found = atomics.compare_and_swap(place.address, expected, replacement)
        self._written(place)
        return found

    def fetch_and(self, operation: str, place: Place, operand: Value) -> Value:
        self.observe(place, UPDATE)
        found = atomics.fetch_and(operation, place.address, operand)
        self._written(place)
        return found

    def fence(self, order: str) -> None:
        memory.fence(order)

    def _written(self, place: Place) -> None:
        if place.kind is REFERENCE:
            remember(place.address)

    # Monitors.

    def lock(self, holder: Value) -> None:
        locking.enter(self, holder)

    def unlock(self) -> None:
        """Release the monitor on top of the thread's stack of them."""
        locking.exit_top(self)

    def notified_nobody(self, holder: Value) -> None:  # noqa: B027
        """The intrinsic's method was called on a monitor that has no waiters."""

    def spin_hint(self) -> None:
        """The program says that it is waiting for another thread, which may need the turn."""
        self.spend(_SPIN_COST)

    def identity_hash(self, holder: Value) -> Value:
        return locking.identity_hash(self.thread, holder)
