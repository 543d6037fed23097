"""Reads a StackMapTable into whole frames (JVMS 4.7.4)."""

from typing import NamedTuple

from tjvm.classfile import pool as tag
from tjvm.classfile.bytecode import OPCODES
from tjvm.classfile.errors import ClassFormatError, UnreadableStackMapError
from tjvm.classfile.verifier import types
from tjvm.classfile.verifier.flow import Flow

_SIMPLE_ITEMS = ([types.TOP], ["I"], ["F"], ["D", "d"], ["J", "j"], [types.NULL], [types.UNINITIALIZED_THIS])
_OBJECT_ITEM, _UNINITIALIZED_ITEM = 7, 8
_ONE_ITEM, _RESERVED, _ONE_ITEM_EXTENDED, _SAME_EXTENDED, _FULL = 64, 128, 247, 251, 255


class Frame(NamedTuple):
    locals: list[str]  # without the unusable ones at the end
    stack: list[str]
    this_uninitialized: bool


def read_frames(flow: Flow, table: bytes) -> dict[int, Frame]:
    """The frames, by offset."""
    reader = _Reader(flow, table)
    try:
        return reader.frames()
    except StopIteration:
        raise reader.malformed("access beyond the end of attribute") from None


class _Reader:
    def __init__(self, flow: Flow, table: bytes) -> None:
        self.flow = flow
        self.bytes = iter(table)
        self.u1 = self.bytes.__next__

    def malformed(self, problem: str) -> Exception:
        return self.flow.error(f"StackMapTable format error: {problem}", kind=UnreadableStackMapError)

    def u2(self) -> int:
        return self.u1() << 8 | self.u1()

    def frames(self) -> dict[int, Frame]:
        flow, frames, bci, variables = self.flow, {}, -1, self.flow.arguments
        for _ in range(self.u2()):
            kind = self.u1()
            if _RESERVED <= kind < _ONE_ITEM_EXTENDED:
                raise self.malformed("reserved frame type")
            bci += 1 + (kind % _ONE_ITEM if kind < _RESERVED else self.u2())
            stack = []
            if kind == _FULL:
                variables = self.items(self.u2())
                stack = self.items(self.u2())
            elif kind > _SAME_EXTENDED:
                variables = variables + self.items(kind - _SAME_EXTENDED)
            elif kind > _ONE_ITEM_EXTENDED:
                variables = self.chop(variables, _SAME_EXTENDED - kind)
            elif kind >= _ONE_ITEM:
                stack = self.items(1)
            if len(variables) > flow.code.max_locals or len(stack) > flow.code.max_stack:
                raise self.malformed("bad type array size")
            if bci not in flow.starts:
                raise flow.error("StackMapTable error: bad offset")
            flow.spend(flow.code.max_locals)
            frames[bci] = Frame(variables, stack, types.UNINITIALIZED_THIS in variables)
        if frames and next(self.bytes, None) is not None:
            raise self.malformed("wrong attribute size")
        return frames

    def chop(self, variables: list[str], count: int) -> list[str]:
        for _ in range(count):
            if not variables:
                raise self.malformed("bad chop")
            variables = variables[: -2 if variables[-1] in "jd" else -1]
        return variables

    def items(self, count: int) -> list[str]:
        flow, pool, slots = self.flow, self.flow.subject.file.pool, []
        for _ in range(count):
            item = self.u1()
            if item < _OBJECT_ITEM:
                slots += _SIMPLE_ITEMS[item]
            elif item == _OBJECT_ITEM:
                index = self.u2()
                if pool.tag(index) != tag.CLASS:
                    raise self.malformed("bad class index")
                slots.append(flow.subject.type_at(index))
            elif item == _UNINITIALIZED_ITEM:
                made_at = self.u2()
                if made_at not in flow.starts or flow.bytecode[made_at] != OPCODES["new"]:
                    raise flow.error(
                        "StackMapTable format error: bad offset for Uninitialized", kind=ClassFormatError
                    )
                slots.append(f"{types.UNINITIALIZED}{made_at}")
            else:
                raise self.malformed("bad verification type")
        return slots
