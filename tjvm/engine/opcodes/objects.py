"""Making instances, and testing their types."""

from tjvm.classes.records import ClassRecord, Site
from tjvm.codegen.values import I32, const
from tjvm.engine import glue
from tjvm.engine.machine import Machine
from tjvm.engine.opcodes.table import opcode
from tjvm.heap.kinds import INT, REFERENCE
from tjvm.heap.layout import Slot, reference_to


@opcode("new_quick", 3)
def new(m: Machine) -> None:
    m.use_class(m.site(Site.third))
    klass = m.site(Site.first)
    m.push(REFERENCE, reference_to(m.allocate(klass, ClassRecord.size.load(klass))))


@opcode("instanceof_quick", 3)
def instance_of(m: Machine) -> None:
    m.push(INT, m.is_instance(m.pop(REFERENCE), m.site(Site.first)).to(I32))


@opcode("checkcast_quick", 3)
def check_cast(m: Machine) -> None:
    reference, klass = m.peek(REFERENCE, const(Slot.SIZE)), m.site(Site.first)
    with m.unless(m.is_instance(reference, klass, null_is=True)):
        m.detour(glue.BAD_CAST, (REFERENCE, reference), (INT, klass.to(I32)))
