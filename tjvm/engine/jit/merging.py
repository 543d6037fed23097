"""Branches, and the meeting of paths."""

from collections.abc import Sequence
from typing import Any

from tjvm.codegen.flow import Label
from tjvm.codegen.values import Value
from tjvm.engine.jit.catching import Catching
from tjvm.engine.jit.knowledge import CLASS, NOT_NULL
from tjvm.engine.jit.references import NULL, Ref, Virtual, is_same, lessons_of
from tjvm.engine.jit.state import Edge, State

Column = Sequence[Value | None]  # what each edge has in one slot or field


class Merging(Catching):
    def branch(self, condition: Value, offset: Value) -> None:
        if condition.known is not None:
            if condition.known:
                self.jump(offset)
            return
        taken, skipped = self.guesses.branch(self.pc)
        if not taken and not skipped:
            self.bail()
        elif (not taken or not skipped) and not self.leaves_loop(bool(skipped)):
            self.guard(condition, expected=bool(taken))
            if taken:
                self.jump(offset)
        else:
            share = (taken + 0.5) / (taken + skipped + 1)
            edge, rest = self.branch_off(self.instruction.operands[0]), Label()
            edge.state.weight *= share
            edge.state.facts.update(lessons_of(condition, True))
            self.send(edge)
            with self.code.unnoticed():
                odds = self.odds(share, 1 - share)
                self.code.terminate(f"br {condition}, label %{edge.label}, label %{rest.name}{odds}")
            rest.place()
            self.state.weight *= 1 - share
            self.learn(lessons_of(condition, False))

    def leaves_loop(self, if_taken: bool) -> bool:
        """Whether the branch is the test at the top of a loop, whose way out will surely be needed."""
        raise NotImplementedError

    def switch(self, key: Value, dense: bool) -> None:
        default, *targets = self.instruction.operands
        cases = dict(zip(self.instruction.keys, targets, strict=True))
        if key.known is not None:
            self.go_to(cases.get(key.known, default))
            return
        code = self.state.activation.code
        reached = [
            bci for bci in dict.fromkeys(self.instruction.operands) if self.guesses.was_led_to(code + bci)
        ]
        labels = {bci: self.exit_here().label for bci in self.instruction.operands if bci not in reached}
        for bci in reached:
            edge = self.branch_off(bci)
            edge.state.weight /= len(reached) ** 0.5  # their shares are not counted, and one may have most
            labels[bci] = edge.label
            self.send(edge)
        arms = " ".join(f"i32 {case}, label %{labels[bci]}" for case, bci in cases.items())
        self.code.terminate(f"switch {key}, label %{labels[default]} [{arms}]")

    def resume(self, edge: Edge) -> None:
        self.code.resume(edge.label)
        self.state = edge.state
        self.code.forked = self.code.affected = self.code.clobbered = False

    def merge(self, edges: list[Edge]) -> None:
        """Go on from where these meet."""
        if len(edges) == 1:
            self.resume(edges[0])
            return
        states = [edge.state for edge in edges]
        for state in states:
            state.locals = state.live_locals()
        while (meeting := _Meeting(states)).escaping:
            for index, virtual in meeting.escaping:
                if states[index].contents(virtual) is not None:
                    self.resume(edges[index])
                    self.materialize(virtual)
                    edges[index].label = self.code.fresh("edge")
                    self.code.terminate(f"br label %{edges[index].label}")
        self._join(edges, meeting.objects)

    def _join(self, edges: list[Edge], objects: list[Virtual]) -> None:
        states, phis = [edge.state for edge in edges], []
        first = states[0]
        merged = State(first.activation, first.bci, [], [], sum(state.weight for state in states))
        merged.facts, merged.fields = _common([s.facts for s in states]), _common([s.fields for s in states])
        if all(state.checkpoint is first.checkpoint for state in states):
            merged.checkpoint = first.checkpoint

        def join(column: Column) -> Any:
            if all(is_same(value, column[0]) for value in column):
                return column[0]
            inputs = [
                state.resolve(value) for state, value in zip(states, column, strict=True) if value is not None
            ]
            phi = self.new_phi(next((each for each in inputs if each.is_float), inputs[0]))
            if isinstance(phi, Ref):
                self._join_facts(phi, inputs, states, merged)
            phis.append((phi, inputs))
            return phi

        merged.locals = [join(column) for column in zip(*(state.locals for state in states), strict=True)]
        merged.stack = [join(column) for column in zip(*(state.stack for state in states), strict=True)]
        for virtual in objects:
            contents: list[Any] = [state.objects[virtual] for state in states]
            if isinstance(contents[0], Ref):
                merged.objects[virtual] = join(contents)
            else:
                merged.objects[virtual] = {at: join([each[at] for each in contents]) for at in virtual.fields}

        meeting, incoming = Label(), []
        for index, edge in enumerate(edges):
            self.resume(edge)
            incoming.append(self.phi_inputs([(phi, inputs[index]) for phi, inputs in phis]))
            meeting.jump()
        meeting.place()
        for (phi, _), arms in zip(phis, zip(*incoming, strict=True), strict=True):
            self.code.lines.append(f"{phi.name} = phi {phi.type} {', '.join(arms)}")
        self.state = merged

    def new_phi(self, like: Value) -> Value:
        name = self.code.fresh("%v")
        return Ref(name) if isinstance(like, Ref) else Value(like.type, name)

    def phi_inputs(self, pairs: Sequence[tuple[Value, Value]]) -> list[str]:
        """The arm of each phi for the path being written, which must jump next."""
        names = [self.state.resolve(value).bits_as(phi.type).name for phi, value in pairs]
        return [f"[{name}, %{self.code.label}]" for name in names]

    def _join_facts(self, phi: Ref, inputs: Sequence[Any], states: list[State], merged: State) -> None:
        shapes, not_null = set(), True
        for self.state, reference in zip(states, inputs, strict=True):
            not_null &= self.is_not_null(reference)
            if reference is not NULL:
                shapes.add(self.known_class(reference))
        if not_null:
            merged.facts[NOT_NULL, phi.key] = True
        if len(shapes) == 1 and (shape := shapes.pop()):
            merged.facts[CLASS, phi.key] = shape


def _common[Key](tables: list[dict[Key, Any]]) -> dict[Key, Any]:
    common = tables[0]
    for table in tables[1:]:
        common = {key: value for key, value in common.items() if _agree(value, table.get(key))}
    return common


def _agree(first: Any, second: Any) -> bool:
    return first is second or (isinstance(first, int) and isinstance(second, int) and first == second)


class _Meeting:
    """An object stays virtual if it is so on every edge, and is never one of several values of a slot."""

    def __init__(self, states: list[State]) -> None:
        self._states = states
        self._seen: dict[Virtual, None] = {}
        self.escaping: list[tuple[int, Virtual]] = []  # with the index of the edge that must allocate it
        if any(state.objects for state in states):
            for column in zip(*(state.locals + state.stack for state in states), strict=True):
                self._visit(column)
            for virtual in states[0].held_by_callers():
                self._visit([virtual] * len(states))
        self.objects = list(self._seen)

    def _visit(self, column: Column) -> None:
        first = column[0]
        contents: list[Any] = [
            state.contents(value) for state, value in zip(self._states, column, strict=True)
        ]
        if isinstance(first, Virtual) and all(value is first for value in column):
            if first in self._seen:
                return
            self._seen[first] = None
            if all(each is not None for each in contents):
                for offset in first.fields:
                    self._visit([each[offset] for each in contents])
                return
        for index, value in enumerate(column):
            if isinstance(value, Virtual) and contents[index] is not None:
                self.escaping.append((index, value))
