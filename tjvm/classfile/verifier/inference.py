"""Verification by type inference (JVMS 4.10.2), for class files from before stack maps.

A subroutine (`jsr` to `ret`) is analysed once for all of its callers. Each state remembers which locals
have been touched since each open subroutine was entered; a return takes those from the subroutine and the
rest from the caller.
"""

import heapq
from typing import NamedTuple

from tjvm.classfile.bytecode import LOCAL_OPCODES, MNEMONICS, Instruction, decode, instruction_length
from tjvm.classfile.effects import ENDS_FLOW
from tjvm.classfile.verifier import types
from tjvm.classfile.verifier.flow import Flow
from tjvm.classfile.verifier.operands import READERS
from tjvm.classfile.verifier.rules import RULES

# The open subroutines, outermost first: each one's offset, and a bit for each local that it has touched.
Subroutines = dict[int, int]

_ON_LOCALS = frozenset(
    opcode
    for opcode, name in enumerate(MNEMONICS)
    if opcode in LOCAL_OPCODES or name == "iinc" or name[1:-1] in ("load_", "store_")
)


class _State(NamedTuple):
    locals: list[str]
    stack: list[str]
    this_uninitialized: bool
    subroutines: Subroutines


def _touched_locals(instruction: Instruction) -> range:
    mnemonic = instruction.mnemonic
    slot = instruction.operands[0] if instruction.operands else int(mnemonic[-1])
    return range(slot, slot + (2 if mnemonic[0] in "ld" else 1))


def _forget_uninitialized(slots: list[str]) -> list[str]:
    """An object under construction may not enter or leave a subroutine."""
    return [types.TOP if each[0] == types.UNINITIALIZED and each[1] != "t" else each for each in slots]


class Inferrer(Flow):
    infers = True

    def run(self) -> None:
        self.touches: dict[int, range] = {}
        self.joins = {0}  # where paths can meet, so where states are kept
        self._check_operands()
        self.bci = 0
        self.handlers = self.checked_handlers()
        self.joins.update(bci for start, _, target, _ in self.handlers for bci in (start, target))
        self.subroutines: Subroutines = {}
        self.states: dict[int, _State] = {}
        self.pending: list[int] = []
        self.calls: dict[int, dict[int, _State]] = {}  # by subroutine, the state at each of its `jsr`s
        self.returns: dict[int, tuple[int, _State]] = {}  # by subroutine, its `ret` and the state there
        self.branch(0)
        try:
            while self.pending:
                self._run_block(heapq.heappop(self.pending))
        except IndexError:
            raise self.error("Operand stack underflow") from None
        self._load_merged_classes()

    def _load_merged_classes(self) -> None:
        """HotSpot loads two classes that meet in one slot, and fails if it cannot."""
        for state in self.states.values():
            for merged in (*state.locals, *state.stack):
                if merged.count(types.EITHER) == 1 and "[" not in merged:
                    first, second = merged.split(types.EITHER)
                    self.ask((first[1:-1], types.EITHER, second[1:-1]), "", "", "")

    def _check_operands(self) -> None:
        for bci in self.offsets:
            self.bci = bci
            instruction = decode(self.bytecode, bci)
            if instruction.opcode in READERS:
                READERS[instruction.opcode](self, bci)
            elif instruction.opcode in _ON_LOCALS:
                self.touches[bci] = _touched_locals(instruction)
                if self.touches[bci].stop > self.code.max_locals:
                    raise self.error("Illegal local variable number")
            if not self.starts.issuperset(instruction.targets):
                raise self.error("Illegal target of jump or branch")
            self.joins.update(instruction.targets)

    def _run_block(self, bci: int) -> None:
        variables, stack, self.this_uninitialized, self.subroutines = self.states[bci]
        self.locals, self.stack, self.locals_changed = variables.copy(), stack.copy(), True
        while True:
            self.bci, opcode = bci, self.bytecode[bci]
            self.spend(20)
            if self.subroutines:
                for slot in self.touches.get(bci, ()):
                    self.use_local(slot)
            self._flow_to_handlers(self.this_uninitialized)
            was_uninitialized = self.this_uninitialized
            RULES[opcode](self, bci)
            if len(self.stack) > self.code.max_stack:
                raise self.error("Stack size too large")
            if self.locals_changed and MNEMONICS[opcode] == "invokespecial":
                self._flow_to_handlers(was_uninitialized)
            if opcode in ENDS_FLOW:
                return
            bci += instruction_length(self.bytecode, bci)
            if bci in self.joins or bci == len(self.bytecode):
                self.branch(bci)
                return

    def use_local(self, slot: int) -> None:
        self.subroutines = {entry: touched | 1 << slot for entry, touched in self.subroutines.items()}
        self.locals_changed = True

    def _flow_to_handlers(self, this_uninitialized: bool) -> None:
        if not self.locals_changed:
            return
        self.locals_changed = False
        self.spend(len(self.handlers))
        for start, end, target, caught in self.handlers:
            if start <= self.bci < end:
                if self.code.max_stack == 0:
                    raise self.error("Stack size too large")
                self._merge(target, _State(self.locals, [caught], this_uninitialized, self.subroutines))

    def branch(self, target: int) -> None:
        self._merge(target, _State(self.locals, self.stack, self.this_uninitialized, self.subroutines))

    def _merge(self, target: int, arriving: _State) -> None:
        if target == len(self.bytecode):
            raise self.error("Falling off the end of the code")
        self.spend(4 * (len(arriving.locals) + len(arriving.stack) + len(arriving.subroutines)) + 20)
        known = self.states.get(target)
        merged = self._joined(known or arriving, arriving)
        if merged != known:
            self.states[target] = merged
            if target not in self.pending:
                heapq.heappush(self.pending, target)

    def _joined(self, known: _State, arriving: _State) -> _State:
        if len(known.stack) != len(arriving.stack):
            raise self.error(f"Inconsistent stack height {len(arriving.stack)} != {len(known.stack)}")
        stack = list(map(types.join, known.stack, arriving.stack, strict=True))
        if stack.count(types.TOP) > known.stack.count(types.TOP):
            raise self.error("Mismatched stack types")
        still_open = arriving.subroutines
        return _State(
            list(map(types.join, known.locals, arriving.locals, strict=True)),
            stack,
            known.this_uninitialized or arriving.this_uninitialized,
            {
                entry: bits | still_open[entry]
                for entry, bits in known.subroutines.items()
                if entry in still_open
            },
        )

    def _crossing_state(self) -> _State:
        variables, stack = _forget_uninitialized(self.locals), _forget_uninitialized(self.stack)
        return _State(variables, stack, self.this_uninitialized, self.subroutines)

    def call_subroutine(self, target: int) -> None:
        if target in self.subroutines:
            raise self.error("Recursive call to jsr entry")
        caller = self.calls.setdefault(target, {})[self.bci] = self._crossing_state()
        self.stack.append(f"{types.RETURN_ADDRESS}{target}")
        stack = [*caller.stack, self.stack[-1]]
        self._merge(target, caller._replace(stack=stack, subroutines={**self.subroutines, target: 0}))
        if target in self.returns:
            self._resume(target, self.bci)

    def return_from_subroutine(self, slot: int) -> None:
        if self.locals[slot][0] != types.RETURN_ADDRESS:
            raise self.error(f"Register {slot} does not contain return address")
        entry = int(self.locals[slot][1:])
        if entry not in self.subroutines:
            raise self.error("Illegal return from subroutine")
        if entry in self.returns and self.returns[entry][0] != self.bci:
            raise self.error("Multiple returns to single jsr")
        self.returns[entry] = self.bci, self._crossing_state()
        for call in self.calls[entry]:
            self._resume(entry, call)

    def _resume(self, entry: int, call: int) -> None:
        """Control comes back from the subroutine at `entry` to just after the `jsr` at `call`."""
        caller, leaving = self.calls[entry][call], self.returns[entry][1]
        touched = leaving.subroutines[entry]
        variables = [
            (leaving if touched >> slot & 1 else caller).locals[slot] for slot in range(len(caller.locals))
        ]
        outer = {each: bits | touched for each, bits in caller.subroutines.items()}
        following = call + instruction_length(self.bytecode, call)
        self._merge(following, leaving._replace(locals=variables, subroutines=outer))
