"""The ways out of compiled code. Each gives the kernel its live values, and steps to make frames of them."""

from dataclasses import dataclass, field
from struct import Struct

from tjvm.codegen import memory
from tjvm.codegen.builder import current
from tjvm.codegen.values import BITS, Value
from tjvm.engine.jit import records as jit
from tjvm.engine.jit.program import Path, Program
from tjvm.engine.jit.references import Box, Constant, Ref, Virtual
from tjvm.engine.jit.spilling import SPILL
from tjvm.engine.jit.state import LOCKING, State, Suspended
from tjvm.heap.layout import Slot

_EXIT, _STEP = Struct("<q8xqII"), Struct("<iiqq")
assert (_EXIT.size, _STEP.size) == (jit.Exit.SIZE, jit.Step.SIZE)


@dataclass(eq=False)
class ExitPoint:
    label: str
    state: State
    counted_in: int  # see Exit.unit
    blames: int = 0
    call_length: int = 0  # if the top frame is at a call whose callee has spilled
    blaming: dict[int, ExitPoint] = field(default_factory=dict)  # the same point, by what they blame


def as_integer(value: Value) -> Value:
    return value.bits_as(f"i{BITS[value.type]}")


def write_exit(point: ExitPoint, budget: Value, program: Program) -> None:
    recipe = _Recipe(point.state, budget)
    for frame in (*point.state.activation.callers, point.state.suspended(point.call_length)):
        recipe.add_frame(frame)
    recipe.fill_objects()
    address = program.store_exit(recipe.pack(point))
    values = [as_integer(value) for value in recipe.values]
    for index, value in enumerate(values[jit.SPILL_REGISTERS :], jit.SPILL_REGISTERS):
        memory.store(jit.OVERFLOW + index * Slot.SIZE, value)
    # Declared as data, so that it may be called with as many values as there are, of any width.
    current().module.declarations[SPILL] = f'@"{SPILL}" = external dso_local global i8'
    arguments = ", ".join(map(str, [memory.BASE, f"i64 {address}", *values[: jit.SPILL_REGISTERS]]))
    call = f'tail call {jit.CONVENTION} {jit.OUTCOME} @"{SPILL}"({arguments}) cold nomerge nounwind'
    current().terminate(f"ret {jit.OUTCOME} {current().assign(call)}")


class _Recipe:
    """Values that steps make come after the spilled ones. Until those are counted, they go from -2 down."""

    def __init__(self, state: State, budget: Value) -> None:
        self._state = state
        self.values = [budget]
        self._steps: list[tuple[int, int, int, int]] = []
        self._indexes: dict[str | Path | Virtual, int] = {}
        self._made = 0
        self._unfilled: list[Virtual] = []

    def add_frame(self, frame: Suspended) -> None:
        activation, slots = frame.activation, frame.locals + frame.stack
        where = activation.code + frame.bci | len(slots) * Slot.SIZE << 32
        self._steps.append((jit.FRAME, jit.FROM_BITS, activation.method.address, where))
        if frame.call_length:
            self._steps.append((jit.CALLING, jit.FROM_BITS, 0, frame.call_length))
        if activation.is_synchronized and frame.bci != LOCKING:
            self._steps.append((jit.LOCKED, jit.FROM_BITS, 0, 0))
        for slot, value in enumerate(slots):
            if value is not None:
                is_wide = BITS[value.type] == 64
                action = (
                    jit.SET_OBJECT if isinstance(value, Ref) else jit.SET_WIDE if is_wide else jit.SET_NARROW
                )
                self._put(action, slot * Slot.SIZE, value)

    def fill_objects(self) -> None:
        while self._unfilled:
            virtual = self._unfilled.pop()
            contents = self._state.contents(virtual) or {}
            for value in contents.values():
                if isinstance(made := self._state.resolve(value), Box):
                    self._index_of(made)  # first, since making one takes a HOLDER too
            self._steps.append((jit.HOLDER, self._indexes[virtual], 0, 0))
            for offset, value in contents.items():
                self._put(jit.STORE + virtual.fields[offset].kind.shift, offset, value)

    def _put(self, action: int, place: int, value: Value) -> None:
        if value.known is None:
            self._steps.append((action, self._index_of(self._state.resolve(value)), place, 0))
        elif value.known:  # frames and objects begin as zeros
            self._steps.append((action, jit.FROM_BITS, place, value.known))

    def _index_of(self, value: Value) -> int:
        if isinstance(value, Constant):
            return self._follow(value.path)
        if isinstance(value, Virtual):
            if value not in self._indexes:
                self._indexes[value] = self._make(jit.NEW, jit.FROM_BITS, value.shape)
                self._unfilled.append(value)
                if isinstance(value, Box):
                    self._prefer_cached(value)
            return self._indexes[value]
        if str(value) not in self._indexes:
            self._indexes[str(value)] = len(self.values)
            self.values.append(value)
        return self._indexes[str(value)]

    def _prefer_cached(self, box: Box) -> None:
        [number] = (self._state.contents(box) or {}).values()
        action = jit.CACHED_WIDE if BITS[number.type] == 64 else jit.CACHED_NARROW
        self._steps.append((jit.HOLDER, self._index_of(box.cache), 0, 0))
        self._steps.append((action, self._index_of(number), self._indexes[box], box.lowest))

    def _follow(self, path: Path) -> int:
        if path not in self._indexes:
            if len(path) == 1:
                self._indexes[path] = self._make(jit.FROM_ROOT, jit.FROM_BITS, path[0])
            else:
                self._indexes[path] = self._make(jit.FROM_FIELD, self._follow(path[:-1]), path[-1])
        return self._indexes[path]

    def _make(self, action: int, source: int, bits: int) -> int:
        self._made += 1
        self._steps.append((action, source, -1 - self._made, bits))
        return -1 - self._made

    def pack(self, point: ExitPoint) -> bytes:
        def settled(index: int) -> int:
            return index if index >= jit.FROM_BITS else len(self.values) - 2 - index

        head = _EXIT.pack(point.counted_in, point.blames, len(self.values), len(self._steps))
        steps = (
            _STEP.pack(do, settled(source), settled(place), bits) for do, source, place, bits in self._steps
        )
        return b"".join([head, *steps])
