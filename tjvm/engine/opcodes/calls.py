"""Choosing the method that a call runs."""

from collections.abc import Callable

from tjvm.classes.records import MethodRecord, Site
from tjvm.codegen.values import Value
from tjvm.engine import records
from tjvm.engine.machine import Machine
from tjvm.engine.opcodes.table import define, opcode
from tjvm.engine.subtypes import table_entry
from tjvm.heap.kinds import REFERENCE
from tjvm.heap.layout import Slot


def receiver_of(m: Machine, method: Value) -> Value:
    return m.dereference(m.peek(REFERENCE, MethodRecord.argument_size.load(method)))


def directly(m: Machine, method: Value) -> Value:
    receiver_of(m, method)
    return method


def _select(m: Machine, klass: Value, method: Value, found: Value) -> Value:
    with m.unless(found != 0):
        m.trap(records.SELECT, klass << 32 | method)
    return found


def by_class(m: Machine, method: Value) -> Value:
    klass = m.receiver_class(receiver_of(m, method))
    return _select(m, klass, method, table_entry(klass, MethodRecord.table_offset.load(method)))


def _table(m: Machine, klass: Value, method: Value) -> Value:
    """Verification does not prove that a receiver implements an interface, so each call checks."""
    return _select(m, klass, method, m.interface_methods(klass, MethodRecord.holder_address.load(method)))


def by_interface(m: Machine, method: Value) -> Value:
    klass = m.receiver_class(receiver_of(m, method))
    return _select(
        m, klass, method, table_entry(_table(m, klass, method), MethodRecord.table_offset.load(method))
    )


def privately(m: Machine, method: Value) -> Value:
    _table(m, m.class_of(receiver_of(m, method)), method)
    return method


def invoke(m: Machine, choose: Callable[[Machine, Value], Value]) -> None:
    m.invoke(choose(m, m.site(Site.first)))


define("invoke_direct", 3, invoke, directly)
define("invoke_virtual", 3, invoke, by_class)
define("invoke_inherited", 3, invoke, by_interface)  # invokevirtual of a method that an interface declares
define("invoke_interface", 5, invoke, by_interface)
define("invoke_interface_object", 5, invoke, by_class)
define("invoke_interface_private", 5, invoke, privately)


@opcode("invoke_static", 3)
def invoke_static(m: Machine) -> None:
    m.use_class(m.site(Site.second))
    m.invoke(m.site(Site.first))


@opcode("invoke_call_site", 5)
def invoke_with_appendix(m: Machine) -> None:
    """The library linked this site to a static method that takes one more argument."""
    m.push(REFERENCE, m.root(m.site(Site.second)))
    m.invoke(m.site(Site.first))


@opcode("invoke_adapter", 3)
def invoke_adapter(m: Machine) -> None:
    m.dereference(m.peek(REFERENCE, MethodRecord.argument_size.load(m.site(Site.first)) - Slot.SIZE))
    invoke_with_appendix(m)
