"""Counted loops: one check of the counter's whole range stands for the bounds checks of every iteration."""

import re

from tjvm.codegen.values import I1, I32, I64, Value, const
from tjvm.engine.jit.emitter import Emitter

_NAMES = re.compile(r"%(?:v|cell)(\d+)")
_SUM = re.compile(r"(add|sub) i32 (\S+), (\S+)")
_NEGATED = {"lt": "ge", "ge": "lt", "gt": "le", "le": "gt", "eq": "ne", "ne": "eq"}
_SWAPPED = {"lt": "gt", "gt": "lt", "le": "ge", "ge": "le", "eq": "eq", "ne": "ne"}
_LARGEST = 2**31 - 1
MOST_UNPOLLED = 2**24  # iterations


class Counting:
    """One copy of a loop's body. Which values vary is only a guess at what LLVM will be able to hoist: the
    checks are right whether they do or not."""

    def __init__(self, code: Emitter) -> None:
        self._code, self._first_name = code, code.names_made
        self._varies: dict[str, bool] = {}
        self._candidates: dict[str, tuple[int, Value, int]] = {}
        self.slot = -1  # the counter's, once the loop's test has shown one
        self.counter = self.lowest = self.highest = const(0)
        self.step = 0
        self.weight = 0.0  # of the code that every iteration runs

    def changes(self, value: Value) -> None:
        self._varies[value.name] = True

    def may_count(self, slot: int, value: Value, start: Value, step: int) -> None:
        self.changes(value)
        if step:
            self._candidates[value.name] = slot, start, step

    def varies(self, name: str) -> bool:
        if name not in self._varies:
            number = _NAMES.fullmatch(name)
            if not number or int(number[1]) <= self._first_name:
                return False
            text = self._code.definitions.get(name)
            self._varies[name] = text is None or any(self.varies(each[0]) for each in _NAMES.finditer(text))
        return self._varies[name]

    def passed_test(self, relation: str, holds: bool, left: Value, right: Value) -> Value | None:
        """The loop goes on while the relation does or does not hold. If that makes it a counted one, gives
        the condition under which its counter cannot wrap and its iterations are few enough."""
        relation = relation if holds else _NEGATED[relation]
        if right.name in self._candidates:
            left, right, relation = right, left, _SWAPPED[relation]
        if left.name not in self._candidates or self.varies(right.name):
            return None
        slot, start, step = self._candidates[left.name]
        if relation not in (("lt", "le") if step > 0 else ("gt", "ge")):
            return None
        self.slot, self.counter, self.step = slot, left, step
        last = right.to(I64) + {"lt": -1, "gt": 1}.get(relation, 0)
        self.lowest, self.highest = (start.to(I64), last) if step > 0 else (last, start.to(I64))
        is_short = self.highest - self.lowest < MOST_UNPOLLED * abs(step)
        if abs(step) == 1 and relation in ("lt", "gt"):
            return is_short
        return is_short & (last + step <= _LARGEST if step > 0 else last + step >= -_LARGEST)

    def is_stepped(self, value: Value | None) -> bool:
        expected = f"add {self.counter}, {self.step}"
        return value is not None and self._code.definitions.get(value.name) == expected

    def follows_counter(self, name: str) -> bool:
        """Whether a value is the counter plus something that does not vary."""
        if name == self.counter.name:
            return True
        parts = _SUM.fullmatch(self._code.definitions.get(name, ""))
        if not parts or not self.varies(name):
            return False
        if not self.varies(parts[3]):
            return self.follows_counter(parts[2])
        return parts[1] == "add" and not self.varies(parts[2]) and self.follows_counter(parts[3])

    def widen(self, index: Value, length: Value) -> tuple[Value, Value]:
        """Whether the index is in bounds for every value of the counter, and the index in 64 bits."""
        offset = (const(0, I32) if index.name == self.counter.name else index - self.counter).to(I64)
        fits = (self.lowest + offset >= const(0)) & (self.highest + offset < length.unsigned())
        assert fits.type == I1
        return fits, self.counter.to(I64) + offset
