"""Judges the races that the kernel has noted, and keeps it told which instructions race."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from tjvm.classfile.bytecode import decode
from tjvm.explore.names import field_at, variable_name
from tjvm.explore.schedule import Site
from tjvm.explore.sites import Sites, site_of
from tjvm.explore.watching import records
from tjvm.explore.watching.records import HARMLESS, NOTES, RACY, Access, RaceRecord, Search

if TYPE_CHECKING:
    from tjvm.classes.java_class import JavaClass
    from tjvm.classes.members import JavaField
    from tjvm.threads.runtime import Runtime

# Collections and dates make these views on first use, and do not mind making one twice.
_LAZY_VIEWS = frozenset((
    "keySet", "values", "entrySet", "navigableKeySet", "descendingMap", "entrySetView", "navigableKeySetView",
    "descendingMapView", "descendingKeySet", "cdate",
))  # fmt: skip
_SCRATCH = "java/text/DontCareFieldPosition"  # every format writes to the one instance, and none reads it


class RawRace(NamedTuple):
    variable: str
    earlier: Access
    later: Access


class Races:
    def __init__(self, vm: Runtime, search: Search, sites: Sites) -> None:
        self._vm, self._search, self._sites = vm, search, sites
        self._noted: set[int] = set()  # the instructions that have notes
        self._variables: dict[tuple[int, int], tuple[str, bool]] = {}  # by class and offset
        self._racy: dict[tuple[str, str, str], list[int]] = {}
        vm.classes.loaders.on_define.append(self._mark_class)

    def forget_from(self, address: int) -> None:
        self._variables = {key: name for key, name in self._variables.items() if key[0] < address}
        self._clear(self._vm.classes.state.code_top)

    def _clear(self, first: int) -> None:
        for pc in [pc for pc in self._noted if pc >= first]:
            self._vm.region.bytes[NOTES + pc] &= ~(RACY | HARMLESS)
            self._noted.remove(pc)

    def _mark(self, pc: int, note: int) -> None:
        self._vm.region.bytes[NOTES + pc] |= note
        self._noted.add(pc)

    def use(self, racy: Iterable[Site]) -> None:
        """Make these accesses, and no others, scheduling points."""
        self._clear(0)
        self._racy = {}
        for site in racy:
            self._racy.setdefault(site[:3], []).append(site.bci)
        for name in {key[0] for key in self._racy}:
            if klass := self._sites.loaded_class(name):
                self._mark_class(klass)

    def _mark_class(self, klass: JavaClass) -> None:
        for (class_name, name, descriptor), indexes in self._racy.items():
            if class_name == klass.name and (method := klass.declared_method(name, descriptor)):
                size = len(method.info.code.bytecode) if method.info.code else 0
                for index in indexes:
                    if index < size:
                        self._mark(method.code + index, RACY)

    def found(self) -> Iterator[RawRace]:
        """Those of the execution so far that are the program's fault.

        A final field is safe to read without ordering, unless the read can come before the write. A
        variable that is also accessed atomically is taken to be read plainly on purpose."""
        for race, is_final in self._noted_races():
            if (race.later.writes or not is_final) and not (race.earlier.is_ordered or race.later.is_ordered):
                yield race

    def _noted_races(self) -> Iterator[tuple[RawRace, bool]]:
        region = self._vm.region
        for number in range(self._search.race_count):
            race = RaceRecord(region, records.RACES + number * records.RACE_SIZE)
            earlier, later = (Access(region, race.address + RaceRecord.SIZE + at) for at in (0, Access.SIZE))
            variable, is_final = self._variable(race.shape, race.offset)
            if variable:
                yield RawRace(variable, earlier, later), is_final
            else:
                self._excuse(earlier)
                self._excuse(later)

    def _variable(self, shape: int, offset: int) -> tuple[str, bool]:
        """Its name, or "" if it cannot race, and whether it is final."""
        if (shape, offset) not in self._variables:
            field = field_at(self._vm.classes, shape, offset) if shape else None
            is_meant = field and self._is_meant_to_race(field, shape)
            name = "" if is_meant else variable_name(self._vm.classes, shape, offset)
            self._variables[shape, offset] = name, bool(field and field.is_final)
        return self._variables[shape, offset]

    def _is_meant_to_race(self, field: JavaField, shape: int) -> bool:
        """What the library shares by itself, such as the generator behind `shuffle`, is its own affair."""
        if field.holder.application:
            return field.is_final and field.is_static
        if field.is_final or field.is_static or field.name in _LAZY_VIEWS:
            return True
        return self._vm.classes.at(shape).name == _SCRATCH

    def _excuse(self, access: Access) -> None:
        """An instruction that names a field always means that one, unlike a call of Unsafe."""
        method = self._vm.classes.method_at(access.method)
        if method.info.code and not decode(
            method.info.code.bytecode, access.pc - method.code
        ).mnemonic.startswith("invoke"):
            self._mark(access.pc, HARMLESS)

    def new_sites(self) -> list[Site]:
        notes, methods = self._vm.region.bytes, self._vm.classes.method_at
        accesses = (each for race, _ in self._noted_races() for each in race[1:])
        return [
            site_of(methods(access.method), access.pc)
            for access in accesses
            if not notes[NOTES + access.pc] & RACY
        ]
