"""Reading and changing a stopped thread's stack, from Python."""

from collections.abc import Iterator
from struct import Struct
from typing import Any

from tjvm.classes.errors import JavaError
from tjvm.classes.members import JavaMethod
from tjvm.classes.method_area import MethodArea
from tjvm.classes.records import HIDDEN
from tjvm.engine.records import Context, Frame
from tjvm.heap.layout import ALIGNMENT_BITS, Slot

_LANE = 0xFFFFFFFF
_FLOAT, _DOUBLE, _HALVES, _INT = Struct("<f"), Struct("<d"), Struct("<II"), Struct("<I")


def read_value(area: MethodArea, letter: str, address: int) -> Any:
    """The value in the slots at `address`, whose descriptor begins with `letter`."""
    region, word = area.region, address >> 2
    if letter in "L[":
        return area.dereference(region.u32[word + 1])
    if letter == "J":
        return region.i32[word + 2] << 32 | region.u32[word]
    if letter == "D":
        return _DOUBLE.unpack(_HALVES.pack(region.u32[word], region.u32[word + 2]))[0]
    if letter == "F":
        return region.f32[word]
    return region.i32[word] != 0 if letter == "Z" else region.i32[word]


def write_value(area: MethodArea, letter: str, address: int, value: Any) -> int:
    """Gives the address after the value. A reference must be a JavaObject or None."""
    lanes, word = area.region.u32, address >> 2
    if letter in "L[":
        lanes[word], lanes[word + 1] = 0, value.address >> ALIGNMENT_BITS if value else 0
        return address + Slot.SIZE
    if letter in "JD":
        low, high = (
            _HALVES.unpack(_DOUBLE.pack(value)) if letter == "D" else (value & _LANE, value >> 32 & _LANE)
        )
        lanes[word], lanes[word + 1], lanes[word + 2], lanes[word + 3] = low, 0, high, 0
        return address + 2 * Slot.SIZE
    lanes[word], lanes[word + 1] = _INT.unpack(_FLOAT.pack(value))[0] if letter == "F" else value & _LANE, 0
    return address + Slot.SIZE


class StackFrame(Frame):
    __slots__ = ("area",)

    def __init__(self, area: MethodArea, address: int) -> None:
        self.views, self.address, self.area = area.region, address, area

    @property
    def java_method(self) -> JavaMethod:
        return self.area.method_at(self.method)

    @property
    def bci(self) -> int:
        return max(self.pc - self.java_method.code, 0)

    @property
    def line(self) -> int:
        return self.java_method.line_at(self.bci)

    @property
    def is_hidden(self) -> bool:
        return bool(self.java_method.traits & HIDDEN)

    @property
    def locals_address(self) -> int:
        return self.address - self.locals

    def local(self, letter: str, index: int) -> Any:
        return read_value(self.area, letter, self.locals_address + index * Slot.SIZE)

    def __str__(self) -> str:
        method, line = self.java_method, self.line
        source = method.holder.file.source_file or "Unknown Source"
        place = "Native Method" if method.is_native else f"{source}:{line}" if line >= 0 else source
        return f"{method}({place})"


def frames_of(area: MethodArea, thread: Context) -> Iterator[StackFrame]:
    """From the top of the stack down."""
    return (StackFrame(area, address) for address in range(thread.fp, thread.stack_end, Frame.SIZE))


def push_boundary(area: MethodArea, thread: Context, boundary: JavaMethod, method: JavaMethod) -> int:
    """Push the frame that will call `method`, and give the address for its arguments."""
    sp, fp = thread.sp, thread.fp - Frame.SIZE
    if sp + boundary.frame_size + method.argument_size > fp:
        raise JavaError("java/lang/StackOverflowError")
    frame = Frame(area.region, fp)
    frame.method, frame.pc, frame.locals, frame.locked = boundary.address, boundary.start, fp - sp, 0
    frame.mode, thread.fp = 0, fp
    return write_value(area, "I", sp, method.address)


def pop_boundary(thread: Context) -> None:
    fp = thread.fp
    thread.sp, thread.fp = fp - Frame.locals.read(thread.views, fp), fp + Frame.SIZE
