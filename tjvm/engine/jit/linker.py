"""Places an x86-64 ELF object in the region, where every process can run it at whatever address it has."""

from collections.abc import Sequence
from struct import Struct

from tjvm.engine.jit.records import IMPORTS, MACHINE_CODE
from tjvm.heap.region import Region

_HEADER = Struct("<40xQ12xH")  # where the section headers are, and how many
_SECTION = Struct("<4xIQ8xQQIIQ8x")  # type, flags, offset, size, link, info, alignment
_SYMBOL = Struct("<I2xHQ8x")  # name, section, value
_RELOCATION = Struct("<QIIq")  # offset, type, symbol, addend
_JUMP = Struct("<2si2x")  # jmp [rip + displacement]
_SYMBOLS, _RELOCATIONS, _PROGRAM_BITS = 2, 4, 1
_ALLOCATED, _EXECUTABLE = 2, 4
_PC_RELATIVE = (2, 4)  # R_X86_64_PC32 and R_X86_64_PLT32
_CACHE_LINE = 64


class Linker:
    """Code is never moved or freed: a thread in another process may be running any of it."""

    def __init__(self, region: Region, imports: Sequence[str]) -> None:
        self._region, self.top = region, MACHINE_CODE.start
        self._stubs = {}
        for index, name in enumerate(imports):
            displacement = IMPORTS + 8 * index - (self.top + 6)
            self._stubs[name] = self._place(_JUMP.pack(b"\xff\x25", displacement), _JUMP.size)

    def _place(self, data: bytes, alignment: int) -> int:
        address = self.top + -self.top % alignment
        if address + len(data) > MACHINE_CODE.stop:
            raise MemoryError("no room for more machine code")
        self._region.write(address, data)
        self.top = address + len(data)
        return address

    def link(self, elf: bytes, entry: str) -> int:
        """Gives the address of the function called `entry`."""
        start, count = _HEADER.unpack_from(elf)
        sections = list(_SECTION.iter_unpack(elf[start : start + count * _SECTION.size]))
        bodies = [elf[offset : offset + size] for _, _, offset, size, *_ in sections]
        placed = {
            index: self._place(bodies[index], _CACHE_LINE if flags & _EXECUTABLE else max(alignment, 1))
            for index, (type_, flags, *_, alignment) in enumerate(sections)
            if type_ == _PROGRAM_BITS and flags & _ALLOCATED
        }
        table = next(index for index, section in enumerate(sections) if section[0] == _SYMBOLS)
        names = bodies[sections[table][4]]
        symbols = [
            (names[name : names.index(0, name)].decode(), section, value)
            for name, section, value in _SYMBOL.iter_unpack(bodies[table])
        ]

        def address_of(name: str, section: int, value: int) -> int:
            return placed[section] + value if section else self._stubs[name]

        for body, (type_, *_, target, _) in zip(bodies, sections, strict=True):
            if type_ == _RELOCATIONS and target in placed:
                for offset, sort, symbol, addend in _RELOCATION.iter_unpack(body):
                    if sort not in _PC_RELATIVE:
                        raise NotImplementedError(f"relocation {sort}")
                    place = placed[target] + offset
                    distance = address_of(*symbols[symbol]) + addend - place
                    self._region.write(place, distance.to_bytes(4, "little", signed=True))
        return next(address_of(*symbol) for symbol in symbols if symbol[0] == entry)
