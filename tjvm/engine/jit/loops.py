"""Loops.

A loop is written on trial, and taken back if its end shows that something assumed at its top was wrong. A
small one has its first iteration written apart: LLVM then drops from the rest whatever that one has loaded
and checked.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field

from tjvm.codegen.flow import Label
from tjvm.codegen.values import I32, Value, computed, const
from tjvm.engine.jit.counting import Counting
from tjvm.engine.jit.flow import Block, Loop
from tjvm.engine.jit.knowledge import NOT_NULL
from tjvm.engine.jit.merging import Merging
from tjvm.engine.jit.program import Program
from tjvm.engine.jit.references import NULL, Address, Constant, Virtual, is_same
from tjvm.engine.jit.state import Activation, Contents, State
from tjvm.heap.kinds import INT, REFERENCE, Kind
from tjvm.heap.layout import ArrayHeader

_LARGEST_PEELED = 130  # instructions
_LEAST_TRIPS = 3


@dataclass
class _Plan:
    """What earlier trials have shown. Objects are named by where they are made."""

    escaping: set[Hashable] = field(default_factory=set)
    changing: set[tuple[Hashable, int]] = field(default_factory=set)  # reference fields
    peeled: bool | None = None
    counted: bool = False


@dataclass
class _Body:
    activation: Activation
    loop: Loop
    counting: Counting
    is_bold: bool  # it checks the counter's range, and does not poll


class Loops(Merging):
    def __init__(self, program: Program, unit: int) -> None:
        super().__init__(program, unit)
        self.size = 0  # instructions written
        self.calls = self.loops = 0
        self.has_tight_loop = False
        self.peak = 1.0  # the weight of the hottest loop around this point
        self._plans: dict[Hashable, _Plan] = {}
        self._body: _Body | None = None

    def write_block(self, block: Block) -> None:
        raise NotImplementedError

    def walk(self, activation: Activation, blocks: list[Block], inside: Loop | None) -> None:
        for block in blocks:
            is_header = (
                block.loop is not None and block.loop.blocks[0] is block and block.loop.parent is inside
            )
            if (block.loop is inside or is_header) and (edges := activation.pending.pop(block.start, None)):
                self.merge(edges)
                if block.loop is inside or block.loop is None:
                    self.write_block(block)
                else:
                    self.write_loop(block.loop)

    def write_loop(self, loop: Loop) -> None:
        activation = self.state.activation
        plan = self._plans.setdefault((activation.context, activation.code + loop.start), _Plan())
        tables = [activation.pending, *(caller.activation.pending for caller in activation.callers)]
        saved = [{bci: edges.copy() for bci, edges in table.items()} for table in tables]
        self.state.locals = self.state.live_locals()
        entry, mark, totals = self.state, self.code.mark(), (self.size, self.calls, self.loops)
        around, trips = (self._body, self.peak), self.program.trips(activation.code, loop)
        is_hot = entry.weight * trips >= self.peak / 2
        while True:
            self.state = entry.copy()
            if self._try(loop, plan, trips):
                if plan.peeled is not None:
                    break
                is_small = self.size - totals[0] <= _LARGEST_PEELED
                is_simple = is_small and (self.calls, self.loops) == totals[1:]
                plan.peeled = is_simple and trips >= _LEAST_TRIPS and is_hot
                if not plan.peeled:
                    break
            self.code.rewind(mark)
            self.size, self.calls, self.loops = totals
            for table, content in zip(tables, saved, strict=True):
                table.clear()
                table.update({bci: edges.copy() for bci, edges in content.items()})
        self.has_tight_loop |= self.calls == totals[1] and trips >= _LEAST_TRIPS and is_hot
        self.loops += 1
        self._body, self.peak = around

    def _try(self, loop: Loop, plan: _Plan, trips: float) -> bool:
        activation, starts = self.state.activation, self.state.locals.copy()
        is_bold = (
            bool(plan.peeled) and plan.counted and not self.guesses.is_blamed(activation.code + loop.start)
        )
        kinds = {
            slot: kind for slot, kind in activation.live_at(loop.start).items() if slot in loop.assignments
        }
        weight = self.state.weight * trips
        self.peak = max(self.peak, weight)

        def iterate(counting: Counting) -> bool:
            """Write the body, and go on from its end if that is ever reached."""
            for slot, kind in kinds.items():
                value, start = self.state.locals[slot], starts[slot]
                if kind is INT and value is not None and start is not None:
                    counting.may_count(slot, value, start, loop.step_of(slot))
            self.state.weight, self._body = weight, _Body(activation, loop, counting, is_bold)
            self.write_block(loop.blocks[0])
            self.walk(activation, loop.blocks[1:], loop)
            if edges := activation.pending.pop(loop.start, None):
                self.merge(edges)
            plan.counted = (
                counting.slot >= 0 and bool(edges) and counting.is_stepped(self.state.locals[counting.slot])
            )
            return bool(edges)

        if plan.peeled:
            counting, pending = Counting(self.code), self._pending_weights()
            for slot, kind in kinds.items():
                value = self.state.locals[slot]
                if value is None or value is NULL or isinstance(value, Constant | Virtual):
                    continue
                if kind is not REFERENCE:  # a name of its own tells it from its starting value
                    value = self.state.locals[slot] = computed(value.type, f"bitcast {value} to {value.type}")
                counting.changes(value)
            goes_on = iterate(counting)
            self._discount(pending, trips)
            if not goes_on or (is_bold and not plan.counted):
                return not goes_on
        counting = Counting(self.code)
        top = _Top(self, plan, list(kinds))
        if is_bold:
            self.budget.add(-1)
        else:
            self.begin()
            self.poll()
        is_right = top.close(iterate(counting))
        return is_right and (plan.counted or not is_bold)

    def _pending_weights(self) -> set[int]:
        return {id(edge) for edges in self.state.activation.pending.values() for edge in edges}

    def _discount(self, earlier: set[int], trips: float) -> None:
        """The first iteration was weighed as the others are, but few runs leave from it."""
        assert self._body
        for edges in self._body.activation.pending.values():
            for edge in edges:
                edge.state.weight /= 1 if id(edge) in earlier else trips

    def leaves_loop(self, if_taken: bool) -> bool:
        body, instruction = self._body, self.instruction
        if not body or body.activation is not self.state.activation:
            return False
        target = instruction.operands[0] if if_taken else instruction.bci + instruction.length
        return instruction is body.loop.blocks[0].instructions[-1] and target not in body.loop.starts

    def branch(self, condition: Value, offset: Value) -> None:
        """Only a test whose fall-through stays in the loop can make it a counted one, as javac's does."""
        body, mnemonic, stack = self._body, self.instruction.mnemonic, self.before.stack
        is_test = self.leaves_loop(if_taken=True) and mnemonic[:-2] in ("if", "if_icmp")
        super().branch(condition, offset)
        if body and is_test and self.code.reachable:
            left, right = stack[-2:] if mnemonic.startswith("if_") else (stack[-1], const(0, I32))
            assert left is not None and right is not None
            is_safe = body.counting.passed_test(mnemonic[-2:], False, left, right)
            body.counting.weight = self.state.weight
            if is_safe is not None and body.is_bold:
                self.guard(is_safe, point=self.exit_here(body.activation.code + body.loop.start))

    def checked_index(self, array: Value, index: Value) -> Value:
        body, length = self._body, ArrayHeader.length.load(array)
        if body and body.is_bold and (counting := body.counting).slot >= 0 and self.code.reachable:
            is_usual = self.state.weight >= counting.weight * 0.999
            if is_usual and counting.follows_counter(index.name) and not counting.varies(length.name):
                assert isinstance(array, Address)
                fits, wide_index = counting.widen(index, length)
                self.guard(fits, point=self.exit_here(body.activation.code + body.loop.start))
                self.learn({(NOT_NULL, array.reference.key): True})
                return wide_index
        return super().checked_index(array, index)


class _Top:
    """The phis at the top of a loop, for whatever may change in it."""

    def __init__(self, loops: Loops, plan: _Plan, slots: list[int]) -> None:
        self._loops, self._plan, self._slots = loops, plan, slots
        state, code = loops.state, loops.code
        state.locals = state.live_locals()
        for virtual in list(_virtuals(state)):
            if virtual.site in plan.escaping:
                self._allocate([virtual])
        self._objects = _virtuals(state)
        while self._allocate(self._values(state)):
            self._objects = _virtuals(state)

        kinds = state.activation.live_at(state.bci)
        likes = [*(_like(kinds[slot]) for slot in slots), *(each for each in state.stack if each is not None)]
        likes += [_like(virtual.fields[offset].kind) for virtual, offset in self._changing_fields()]
        self._phis = [loops.new_phi(like) for like in likes]
        self._arms = loops.phi_inputs(list(zip(self._phis, self._values(state), strict=True)))
        self._label = Label().place()
        self._line = len(code.lines)
        code.lines += [""] * len(self._phis)

        phis = iter(self._phis)
        for slot in slots:
            state.locals[slot] = next(phis)
        state.stack = [None if each is None else next(phis) for each in state.stack]
        for virtual, offset in self._changing_fields():
            state.objects[virtual] = {**(state.contents(virtual) or {}), offset: next(phis)}
        state.fields, state.checkpoint = {}, None

    def _may_change(self, virtual: Virtual, offset: int) -> bool:
        field = virtual.fields[offset]
        return (virtual.site, offset) in self._plan.changing or not (
            field.kind is REFERENCE or field.is_final
        )

    def _changing_fields(self) -> list[tuple[Virtual, int]]:
        return [
            (each, offset)
            for each in self._objects
            for offset in each.fields
            if self._may_change(each, offset)
        ]

    def _values(self, state: State) -> list[Value]:
        fields = ((state.contents(each) or {}).get(offset) for each, offset in self._changing_fields())
        values = [*(state.locals[slot] for slot in self._slots), *state.stack, *fields]
        return [value for value in values if value is not None]

    def _allocate(self, values: list[Value]) -> bool:
        found = False
        for value in values:
            if isinstance(value, Virtual) and self._loops.state.contents(value) is not None:
                self._loops.materialize(value)
                found = True
        return found

    def close(self, is_reached: bool) -> bool:
        """Jump back to the top. False if the plan had to change."""
        loops, plan, arms = self._loops, self._plan, [self._arms]
        if is_reached:
            state, planned = loops.state, len(plan.escaping) + len(plan.changing)
            kept = {each: before for each, before in self._objects.items() if each in state.objects}
            if len(kept) == len(self._objects):
                self._allocate(self._values(state))
            for virtual, before in kept.items():
                if (after := state.contents(virtual)) is None:
                    plan.escaping.add(virtual.site)
                    continue
                fixed = (offset for offset in after if not self._may_change(virtual, offset))
                plan.changing.update(
                    (virtual.site, at) for at in list(fixed) if not is_same(before[at], after[at])
                )
            if len(plan.escaping) + len(plan.changing) > planned:
                return False
            arms.append(loops.phi_inputs(list(zip(self._phis, self._values(state), strict=True))))
            self._label.jump()
        for index, (phi, *inputs) in enumerate(zip(self._phis, *arms, strict=True)):
            loops.code.lines[self._line + index] = f"{phi.name} = phi {phi.type} {', '.join(inputs)}"
        return True


def _virtuals(state: State) -> dict[Virtual, Contents]:
    return state.reachable([*state.locals, *state.stack, *state.held_by_callers()])


def _like(kind: Kind) -> Value:
    return NULL if kind is REFERENCE else Value(kind.computed, "")
