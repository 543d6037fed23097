"""Reads the profile, and remembers what a unit's code rests on."""

from typing import NamedTuple

from tjvm.engine.jit.records import BranchProfile, ClassProfile, ClassRow, Unit, profile_at, rows_for, unit_at
from tjvm.heap.region import Region

_UNSIGNED = 2**32 - 1


class Classes(NamedTuple):
    """What an instruction has met."""

    counts: dict[int, int]  # by class, commonest first
    others: int
    saw_null: bool


class Guesses:
    """Code checks its own guesses, so it stays right when one fails. It is only worth compiling again."""

    def __init__(self, region: Region) -> None:
        self._region = region
        self._bytes: dict[tuple[int, int], bytes] = {}

    def rest_on(self, address: int, seen: bytes) -> None:
        self._bytes[address, len(seen)] = seen

    def have_failed(self) -> bool:
        return any(self._region.read(*span) != seen for span, seen in self._bytes.items())

    def branch(self, pc: int) -> tuple[int, int]:
        """How often it was taken and skipped."""
        counts = []
        for field in BranchProfile.taken, BranchProfile.skipped:
            counts.append(field.read(self._region, profile_at(pc)) & _UNSIGNED)
            if not counts[-1]:
                self.rest_on(profile_at(pc) + field.offset, bytes(field.size))
        return counts[0], counts[1]

    def was_led_to(self, pc: int) -> bool:
        return self._flag(unit_at(pc) + Unit.led_to.offset)

    def is_blamed(self, pc: int) -> bool:
        return self._flag(unit_at(pc) + Unit.blamed.offset)

    def _flag(self, address: int) -> bool:
        if not (value := self._region.bytes[address]):
            self.rest_on(address, b"\0")
        return bool(value)

    def classes(self, pc: int, length: int) -> Classes:
        profile = ClassProfile(self._region, profile_at(pc))
        first = profile.address + ClassProfile.SIZE
        rows = [ClassRow(self._region, first + index * ClassRow.SIZE) for index in range(rows_for(length))]
        counts = sorted(
            ((row.count & _UNSIGNED, klass) for row in rows if (klass := row.klass)), reverse=True
        )
        return Classes(
            {klass: count for count, klass in counts}, profile.others & _UNSIGNED, bool(profile.nulls)
        )

    def expect_only(self, pc: int, length: int, seen: Classes) -> None:
        """The instruction will meet nothing that it has not met."""
        profile, count = profile_at(pc), len(seen.counts)
        next_row = profile + ClassProfile.SIZE + count * ClassRow.SIZE
        self.rest_on(next_row if count < rows_for(length) else profile + ClassProfile.others.offset, bytes(4))
        if not seen.saw_null:
            self.expect_no_null(pc)

    def expect_no_null(self, pc: int) -> None:
        self.rest_on(profile_at(pc) + ClassProfile.nulls.offset, bytes(4))

    def count(self, unit: int) -> int:
        return Unit.count.read(self._region, unit) & _UNSIGNED
