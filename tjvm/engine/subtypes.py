"""Subtype checks and method tables, in the kernel."""

from tjvm.classes.records import ClassRecord, InterfaceEntry
from tjvm.codegen.flow import Variable, block, each, give, loop, when
from tjvm.codegen.records import Offset, Record
from tjvm.codegen.routines import routine
from tjvm.codegen.values import I1, I64, Value, const


class TableEntry(Record):
    """A word of a display, a virtual table or an interface's table."""

    word = Offset(constant=True)


def table_entry(table: Value, offset: Value) -> Value:
    return TableEntry.word.load(table + offset)


def is_subtype(klass: Value, other: Value) -> Value:
    place = ClassRecord.display_offset.load(other)
    # With no place in the display this reads the instance size, which is below every class's address.
    answer = Variable((klass == other) | (table_entry(klass, place) == other))
    with when(~answer.get() & (place == 0)):
        answer.set(search_supertypes(klass, other))
    return answer.get()


def interface_methods(klass: Value, interface: Value) -> Value:
    """The class's table for this interface, or 0 if it does not implement it."""
    first, found = ClassRecord.interface_table.load(klass), Variable(0)
    stop = first + ClassRecord.interface_count.load(klass) * InterfaceEntry.SIZE
    with block() as done, each(first, stop, InterfaceEntry.SIZE) as entry:
        with when(InterfaceEntry.interface.load(entry) == interface):
            found.set(InterfaceEntry.methods.load(entry))
            done.jump()
    return found.get()


@routine(I64, I64, returns=I1)
def search_supertypes(klass: Value, other: Value) -> Value:
    """For an `other` that is an array, an interface, or a class too deep for the display."""
    with when(ClassRecord.component.load(other) != 0):
        component = ClassRecord.component.load(klass)
        with when(component == 0):
            give(const(0, I1))
        give(is_subtype(component, ClassRecord.component.load(other)))
    with when(interface_methods(klass, other) != 0):
        give(const(1, I1))
    ancestor = Variable(klass)
    with loop() as climbing:
        climbing.require((ancestor.get() != 0) & (ancestor.get() != other))
        ancestor.set(ClassRecord.superclass.load(ancestor.get()))
    return ancestor.get() != 0
