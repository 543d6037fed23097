"""The calls that method handles are built from. Their arguments stay on the stack for the real target."""

from collections.abc import Callable
from functools import partial

from tjvm.classes.records import ClassRecord, ClassState, MethodRecord
from tjvm.classfile import flags
from tjvm.codegen.records import Field
from tjvm.codegen.values import Value
from tjvm.engine import glue
from tjvm.engine.intrinsics.table import INTRINSICS, Intrinsic
from tjvm.engine.machine import Machine
from tjvm.engine.opcodes.calls import by_class, by_interface, directly, receiver_of
from tjvm.heap.kinds import INT, REFERENCE, Kind
from tjvm.heap.layout import address_of
from tjvm.heap.region import CLASS_STATE

_HANDLE = "java/lang/invoke/MethodHandle.{}([Ljava/lang/Object;)Ljava/lang/Object;"


def _field(m: Machine, holder: Value, offset: Field, kind: Kind = REFERENCE) -> Value:
    return m.linkage_field(holder, offset.load(CLASS_STATE), kind)


def _target(m: Machine, member: Value) -> Value:
    return _field(m, address_of(member), ClassState.member_target, INT).unsigned()


def invoke_basic(m: Machine) -> None:
    form = address_of(_field(m, receiver_of(m, m.callee), ClassState.handle_form))
    m.invoke(_target(m, _field(m, form, ClassState.form_entry)))


def link_to(choose: Callable[[Machine, Value], Value], m: Machine) -> None:
    """The last argument is the MemberName of the method to call."""
    m.invoke(choose(m, _target(m, m.pop(REFERENCE))))


def link_to_virtual(m: Machine) -> None:
    """A class may inherit the method from an interface, and then its virtual table has no entry for it."""
    method = _target(m, m.pop(REFERENCE))
    m.cases(
        ClassRecord.access.load(MethodRecord.holder_address.load(method)) & flags.INTERFACE,
        {
            0: lambda: m.invoke(by_class(m, method)),
            flags.INTERFACE: lambda: m.invoke(by_interface(m, method)),
        },
    )


INTRINSICS.append(Intrinsic(_HANDLE.format("linkToVirtual"), link_to_virtual))
INTRINSICS.append(Intrinsic(_HANDLE.format("invokeBasic"), invoke_basic))
for name, choose in {
    "Static": lambda m, method: method,
    "Special": directly,
    "Interface": by_interface,
}.items():
    INTRINSICS.append(Intrinsic(_HANDLE.format(f"linkTo{name}"), partial(link_to, choose)))

INTRINSICS.append(
    Intrinsic(
        f"{glue.NAME}.call(Ljava/lang/Object;Ljava/lang/Object;I)V", lambda m: m.invoke(m.pop(INT).unsigned())
    )
)
