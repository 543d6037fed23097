"""Instance and static fields."""

from functools import partial

from tjvm.classes.records import Site
from tjvm.codegen.memory import PLAIN, VOLATILE
from tjvm.engine.machine import FIELD, STATIC, Machine, Place
from tjvm.engine.opcodes.table import define
from tjvm.engine.quick import FIELD_INSTRUCTIONS, VOLATILE_FIELD
from tjvm.heap.kinds import BYTE, INT, KINDS, LONG, REFERENCE, Kind


def access(m: Machine, instruction: str, kind: Kind, order: str = PLAIN) -> None:
    value = m.pop(kind) if instruction.startswith("put") else None
    if instruction.endswith("static"):
        place = Place(STATIC, m.use_class(m.site(Site.second)), m.site(Site.first), kind, order)
    else:
        place = Place(FIELD, m.dereference(m.pop(REFERENCE)), m.site(Site.first), kind, order)
    if value is None:
        m.push(kind, m.read(place))
    else:
        m.write(place, value)


def access_any(m: Machine, instruction: str) -> None:
    """Narrow and volatile fields share an opcode, for lack of free ones."""
    emitters = {
        index + flag: partial(access, m, instruction, kind, order)
        for index, kind in enumerate(KINDS)
        for flag, order in ((0, PLAIN), (VOLATILE_FIELD, VOLATILE))
    }
    m.cases(m.site(Site.third), emitters)


for instruction in FIELD_INSTRUCTIONS:
    for kind in INT, LONG, REFERENCE:
        define(f"{instruction}_{kind.name}", 3, access, instruction, kind)
    define(f"{instruction}_any", 3, access_any, instruction)
define("getfield_byte", 3, access, "getfield", BYTE)
