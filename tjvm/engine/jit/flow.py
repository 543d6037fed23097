"""A method's blocks, loops and live locals."""

from dataclasses import dataclass, field
from functools import cached_property

from tjvm.classfile.bytecode import MNEMONICS, OPCODES, Instruction, instructions
from tjvm.classfile.effects import ENDS_FLOW
from tjvm.classfile.model import Code
from tjvm.heap.kinds import DOUBLE, FLOAT, INT, LONG, REFERENCE, Kind

_LETTERS, _KINDS = "ilfda", (INT, LONG, FLOAT, DOUBLE, REFERENCE)
_WIDTH = len(_KINDS)  # a set of live locals has a bit for each slot and kind, so it tells their kinds too
_ANY_KIND = (1 << _WIDTH) - 1
_SUBROUTINES = {OPCODES[name] for name in ("jsr", "jsr_w", "ret")}
_IINC = OPCODES["iinc"]
# By opcode: whether it stores, the index of its kind, and its slot unless that is an operand.
_MOVES = {
    opcode: (name[1] == "s", _LETTERS.index(name[0]), int(name[-1]) if "_" in name else None)
    for opcode, name in enumerate(MNEMONICS)
    if name[1:].partition("_")[0] in ("load", "store")
}


class Unsupported(Exception):
    """The interpreter keeps this code."""


@dataclass(eq=False)
class Block:
    start: int
    instructions: list[Instruction] = field(default_factory=list)
    successors: list[Block] = field(default_factory=list, repr=False)
    handlers: list[Block] = field(default_factory=list, repr=False)
    predecessors: list[Block] = field(default_factory=list, repr=False)
    loop: Loop | None = None  # the innermost


@dataclass(eq=False)
class Loop:
    blocks: list[Block]  # in reverse postorder, so the header is first
    parent: Loop | None = None

    @property
    def start(self) -> int:
        return self.blocks[0].start

    @cached_property
    def starts(self) -> set[int]:
        return {block.start for block in self.blocks}

    @cached_property
    def assignments(self) -> dict[int, list[Instruction]]:
        """By slot."""
        found: dict[int, list[Instruction]] = {}
        for instruction in (each for block in self.blocks for each in block.instructions):
            if _assigns(instruction):
                found.setdefault(_slot(instruction), []).append(instruction)
        return found

    def step_of(self, slot: int) -> int:
        """What the loop adds to a local, if its one assignment is an increment, or else 0."""
        only, *others = self.assignments[slot]
        return only.operands[1] if only.opcode == _IINC and not others else 0


def _assigns(instruction: Instruction) -> bool:
    return instruction.opcode == _IINC or _MOVES.get(instruction.opcode, (False,))[0]


def _slot(instruction: Instruction) -> int:
    implied = None if instruction.opcode == _IINC else _MOVES[instruction.opcode][2]
    return instruction.operands[0] if implied is None else implied


class Flow:
    def __init__(self, code: Code) -> None:
        self.blocks = _in_order(_blocks(code))
        self.loops = _loops(self.blocks)  # by the index of the header
        self.instructions = every = [
            instruction for block in self.blocks for instruction in block.instructions
        ]
        self.is_leaf = not any(instruction.mnemonic.startswith("invoke") for instruction in every)
        self.assigned = {_slot(instruction) for instruction in every if _assigns(instruction)}
        self._live = _liveness(self.blocks)
        self._kinds: dict[int, dict[int, Kind]] = {}

    def live_at(self, bci: int) -> dict[int, Kind]:
        """The locals that may still be read, handlers included."""
        if bci not in self._kinds:
            live = self._live[bci]
            bits = (bit for bit in range(live.bit_length()) if live >> bit & 1)
            self._kinds[bci] = {bit // _WIDTH: _KINDS[bit % _WIDTH] for bit in bits}
        return self._kinds[bci]


def _blocks(code: Code) -> Block:
    decoded = list(instructions(code.bytecode))
    starts = {0, *(bci for handler in code.handlers for bci in handler[:3])}
    for each in decoded:
        if each.opcode in _SUBROUTINES:
            raise Unsupported("subroutines")
        if each.targets or each.opcode in ENDS_FLOW:
            starts.update((each.bci + each.length, *each.targets))
    blocks = {start: Block(start) for start in starts}
    block = blocks[0]
    for each in decoded:
        block = blocks.get(each.bci, block)
        block.instructions.append(each)
    for block in blocks.values():
        if block.instructions:
            last = block.instructions[-1]
            following = () if last.opcode in ENDS_FLOW else (last.bci + last.length,)
            block.successors = [blocks[bci] for bci in dict.fromkeys((*last.targets, *following))]
            block.handlers = [blocks[to] for first, end, to, _ in code.handlers if first <= block.start < end]
    return blocks[0]


def _in_order(entry: Block) -> list[Block]:
    finished, seen = [], {entry}
    path = [(entry, iter(entry.handlers + entry.successors))]
    while path:
        block, unvisited = path[-1]
        following = next(unvisited, None)
        if following is None:
            finished.append(path.pop()[0])
            continue
        following.predecessors.append(block)
        if following not in seen:
            seen.add(following)
            path.append((following, iter(following.handlers + following.successors)))
    return finished[::-1]


def _loops(blocks: list[Block]) -> dict[int, Loop]:
    position = {block: index for index, block in enumerate(blocks)}
    loops = {}
    for header in blocks:  # outer loops come first
        work = [each for each in header.predecessors if position[each] >= position[header]]
        if not work:
            continue
        members = {header}
        while work:
            if (block := work.pop()) not in members:
                if position[block] < position[header]:
                    raise Unsupported("a loop with two entrances")
                members.add(block)
                work += block.predecessors
        loops[header.start] = loop = Loop(sorted(members, key=position.__getitem__), header.loop)
        for block in members:
            block.loop = loop
    return loops


def _liveness(blocks: list[Block]) -> dict[int, int]:
    live_at = {block.start: 0 for block in blocks}
    changed = True
    while changed:
        changed = False
        for block in reversed(blocks):
            live = caught = 0
            for handler in block.handlers:
                caught |= live_at[handler.start]
            for successor in block.successors:
                live |= live_at[successor.start]
            before = live_at[block.start]
            for each in reversed(block.instructions):
                if each.opcode == _IINC:
                    live |= 1 << _WIDTH * _slot(each)
                elif move := _MOVES.get(each.opcode):
                    shift = _WIDTH * _slot(each)
                    live = live & ~(_ANY_KIND << shift) if move[0] else live | 1 << shift + move[1]
                live_at[each.bci] = live = live | caught
            changed |= live != before
    return live_at
