"""Chooses what to compile next: whatever has lately taken the most time in the interpreter."""

import time
from collections import Counter

from tjvm.engine.jit.compiler import Subject
from tjvm.engine.jit.program import Program
from tjvm.engine.jit.records import EXITS, METHOD_UNITS, WANTED, Exit, Unit, unit_at, unit_of_method
from tjvm.engine.jit.translator import Translation

_HALF_LIFE = 0.3  # seconds
_LEAST_HEAT = 1.5  # samples
_WORTH_COMPILING = 2000  # samples times their cost: a millisecond or two, and a tenth of the compiler's time
_LONG_LOOP = 2000  # iterations: the code around a longer one can wait
_CALL_COST, _SPILL_COST = 5, 150  # in instructions of the interpreter


class Policy:
    def __init__(self, program: Program, eager: bool) -> None:
        self._program, self._region, self._eager = program, program.region, eager
        self._heat: dict[Subject, float] = {}
        self._cooled = time.monotonic()
        self._samples = Counter[int]()  # by unit, since it was last compiled
        self._subjects: dict[int, Subject | None] = {}
        self._compiled: dict[int, tuple[Translation, int]] = {}  # with the number of versions
        self._called: set[int] = set()  # by compiled code, which spills until they are compiled too

    def note(self, samples: list[int]) -> None:
        now = time.monotonic()
        kept, self._cooled = 0.5 ** ((now - self._cooled) / _HALF_LIFE), now
        self._heat = {subject: heat * kept for subject, heat in self._heat.items() if heat > 0.05}
        for sample, count in Counter(samples).items():
            is_exit = sample in EXITS
            subject = self._subject_of(Exit.unit.read(self._region, sample) if is_exit else sample & ~WANTED)
            if sample & WANTED:
                self._called.add(sample & ~WANTED)
            if subject and is_exit:
                if not self._compiled[subject.unit][0].guesses.have_failed():
                    continue
            elif subject and not self._has_code(subject):
                subject = subject if self._eager else self._widened(subject)
            else:
                continue
            if not self._is_refused(subject):
                self._heat[subject] = self._heat.get(subject, 0) + count
                self._samples[subject.unit] += count

    def choose(self) -> Subject | None:
        ready = [
            subject for subject, heat in self._heat.items() if self._eager or self._is_due(subject, heat)
        ]
        return max(ready, key=lambda subject: self._heat[subject] * self._cost(subject), default=None)

    def compiled(self, subject: Subject, translation: Translation) -> None:
        self._subjects[subject.unit] = subject
        self._compiled[subject.unit] = translation._replace(source=""), self._versions(subject) + 1
        self._called |= translation.called
        self._samples[subject.unit] = 0

    def cool(self, subject: Subject, translation: Translation) -> None:
        """Drop the samples that new code has made stale."""
        covered = translation.inlined - translation.called | {subject.unit}
        self._heat = {each: heat for each, heat in self._heat.items() if each.unit not in covered}

    def refuse(self, subject: Subject) -> None:
        Unit.refused.write(self._region, subject.unit, True)
        self._heat.pop(subject, None)

    def _is_refused(self, subject: Subject) -> bool:
        return bool(Unit.refused.read(self._region, subject.unit))

    def _versions(self, subject: Subject) -> int:
        return self._compiled[subject.unit][1] if subject.unit in self._compiled else 0

    def _is_due(self, subject: Subject, heat: float) -> bool:
        samples = self._samples[subject.unit] / 1.5 ** self._versions(subject)
        # The highest cost is tried first, since finding the true one reads the class file.
        could_be = heat >= _LEAST_HEAT and samples * _SPILL_COST >= _WORTH_COMPILING
        return could_be and samples * self._cost(subject) >= _WORTH_COMPILING

    def _has_code(self, subject: Subject) -> bool:
        return subject.unit in self._compiled

    def _cost(self, subject: Subject) -> float:
        """Of each call, iteration or failure. Small methods wait, since their callers may inline them."""
        flow = self._program.flow(subject.method)
        if self._has_code(subject) or subject.unit in self._called:
            return _SPILL_COST
        if subject.loop:
            return 20 + min(sum(len(block.instructions) for block in subject.loop.blocks), 100)
        return (
            min(self._program.size_that_ran(subject.method, flow), 100) + _CALL_COST if flow else _SPILL_COST
        )

    def _widened(self, subject: Subject) -> Subject:
        """A short loop is best compiled as part of the loop or method around it."""
        method, loop = subject.method, subject.loop
        while loop:
            outer = Subject(method, loop.parent)
            runs = self._count(outer)
            is_short = runs > 1 and self._count(subject) < _LONG_LOOP * runs
            if not is_short or self._has_code(outer) or self._is_refused(outer):
                break
            subject, loop = outer, loop.parent
        return subject

    def _count(self, subject: Subject) -> int:
        return Unit.count.read(self._region, subject.unit) % 2**32

    def _subject_of(self, unit: int) -> Subject | None:
        if unit not in self._subjects:
            self._subjects[unit] = self._find(unit)
        return self._subjects[unit]

    def _find(self, unit: int) -> Subject | None:
        area = self._program.area
        if unit in METHOD_UNITS:
            return Subject(area.method_at(unit - unit_of_method(0)))
        method = area.method_at(Unit.method.read(self._region, unit))
        flow = self._program.flow(method)
        loops = flow.loops.values() if flow else ()
        return next(
            (Subject(method, loop) for loop in loops if unit_at(method.code + loop.start) == unit), None
        )
