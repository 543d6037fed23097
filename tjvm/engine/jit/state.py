"""What the interpreter's frames would hold at some point of a unit."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from tjvm.classes.members import JavaMethod
from tjvm.classfile import flags
from tjvm.codegen.values import Value
from tjvm.engine.jit.flow import Flow
from tjvm.engine.jit.references import Facts, Ref, Virtual
from tjvm.heap.kinds import REFERENCE, Kind

if TYPE_CHECKING:
    from tjvm.engine.jit.exits import ExitPoint

Slots = list[Value | None]  # a long or double is in its first slot, and its second is None
Contents = dict[int, Value]  # a virtual object's fields, by offset; replaced, never changed
LOCKING = -1  # the index of the instruction that comes before a synchronized method's code


@dataclass(eq=False)
class Activation:
    """One method in a unit: its root, or one that has been inlined."""

    method: JavaMethod
    flow: Flow | None  # None where the unit is an intrinsic
    callers: tuple[Suspended, ...] = ()  # outermost first
    offset: int = 0  # the bytes of VM stack that those would take
    pending: dict[int, list[Edge]] = field(default_factory=dict)  # by the index that they lead to

    def __post_init__(self) -> None:
        self.code = self.method.code
        self.is_synchronized = bool(self.method.access & flags.SYNCHRONIZED)
        self.context: Hashable = tuple(caller.activation.code + caller.bci for caller in self.callers)

    def live_at(self, bci: int) -> dict[int, Kind]:
        assert self.flow
        if bci == LOCKING:
            return self.flow.live_at(0) | ({} if self.method.is_static else {0: REFERENCE})
        return self.flow.live_at(bci)


class Suspended(NamedTuple):
    """A frame that is at a call, whose arguments have become the callee's."""

    activation: Activation
    bci: int
    locals: Slots
    stack: Slots
    call_length: int


@dataclass(slots=True, eq=False)
class State:
    activation: Activation
    bci: int
    locals: Slots
    stack: Slots
    weight: float = 1.0  # how often the point is reached for each entry to the unit
    facts: Facts = field(default_factory=dict)
    fields: dict[tuple[Hashable, int], Value] = field(default_factory=dict)  # as last read or written
    objects: dict[Virtual, Contents | Ref] = field(default_factory=dict)  # a Ref once it is allocated
    # An exit that may stand for this point: nothing since has had an effect, so all of it can run again.
    checkpoint: ExitPoint | None = None

    def copy(self) -> State:
        return State(
            self.activation, self.bci, self.locals.copy(), self.stack.copy(), self.weight,
            self.facts.copy(), self.fields.copy(), self.objects.copy(), self.checkpoint,
        )  # fmt: skip

    def live_locals(self) -> Slots:
        if self.activation.flow is None:
            return self.locals
        live = self.activation.live_at(self.bci)
        return [value if slot in live else None for slot, value in enumerate(self.locals)]

    def suspended(self, call_length: int) -> Suspended:
        return Suspended(self.activation, self.bci, self.live_locals(), self.stack.copy(), call_length)

    def resolve(self, value: Value) -> Value:
        """What stands for a value now that it may have been allocated."""
        if isinstance(value, Virtual) and isinstance(allocated := self.objects[value], Ref):
            return allocated
        return value

    def contents(self, value: Value | None) -> Contents | None:
        """None unless the value is still virtual."""
        contents = self.objects[value] if isinstance(value, Virtual) else None
        return contents if isinstance(contents, dict) else None

    def held_by_callers(self) -> Iterator[Virtual]:
        for caller in self.activation.callers if self.objects else ():
            yield from (value for value in caller.locals + caller.stack if isinstance(value, Virtual))

    def reachable(self, roots: Slots) -> dict[Virtual, Contents]:
        """The objects that are still virtual among these values and, through them, their fields."""
        found: dict[Virtual, Contents] = {}
        work = list(roots)
        while work:
            value = work.pop()
            if (
                isinstance(value, Virtual)
                and value not in found
                and (contents := self.contents(value)) is not None
            ):
                found[value] = contents
                work += contents.values()
        return found


@dataclass(eq=False)
class Edge:
    """A path that has jumped to a label of its own, where more code may yet be added to it."""

    label: str
    state: State
