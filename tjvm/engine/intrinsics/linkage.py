"""The calls that method handles are built from. Their arguments stay on the stack for the real target."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from tjvm.classes.records import ClassRecord, ClassState, MethodRecord
from tjvm.classfile import flags
from tjvm.codegen import memory
from tjvm.codegen.flow import Variable, block, when
from tjvm.codegen.records import Field
from tjvm.codegen.values import I32, Value
from tjvm.engine import glue
from tjvm.engine.intrinsics.table import INTRINSICS, Intrinsic
from tjvm.engine.machine import Machine
from tjvm.engine.opcodes.calls import by_class, by_interface, directly, receiver_of
from tjvm.heap.kinds import INT, REFERENCE
from tjvm.heap.layout import address_of
from tjvm.heap.region import CLASS_STATE

_HANDLE = "java/lang/invoke/MethodHandle.{}([Ljava/lang/Object;)Ljava/lang/Object;"


def _field(holder: Value, offset: Field) -> Value:
    # Linkage is the VM's business, not an access by the program, so it does not go through `read`.
    return memory.load(I32, holder + offset.load(CLASS_STATE))


def _target(member: Value) -> Value:
    return _field(address_of(member), ClassState.member_target).unsigned()


def invoke_basic(m: Machine) -> None:
    form = address_of(_field(receiver_of(m, m.callee), ClassState.handle_form))
    m.invoke(_target(_field(form, ClassState.form_entry)))


def _by_receiver(m: Machine, method: Value) -> Value:
    """A class may inherit the method from an interface, and then its virtual table has no entry for it."""
    chosen = Variable(0)
    with block() as done:
        with when(ClassRecord.access.load(MethodRecord.holder_address.load(method)) & flags.INTERFACE != 0):
            chosen.set(by_interface(m, method))
            done.jump()
        chosen.set(by_class(m, method))
    return chosen.get()


def link_to(choose: Callable[[Machine, Value], Value], m: Machine) -> None:
    """The last argument is the MemberName of the method to call."""
    m.invoke(choose(m, _target(m.pop(REFERENCE))))


INTRINSICS.append(Intrinsic(_HANDLE.format("invokeBasic"), invoke_basic))
for name, choose in {
    "Static": lambda m, method: method,
    "Special": directly,
    "Virtual": _by_receiver,
    "Interface": by_interface,
}.items():
    INTRINSICS.append(Intrinsic(_HANDLE.format(f"linkTo{name}"), partial(link_to, choose)))

INTRINSICS.append(
    Intrinsic(
        f"{glue.NAME}.call(Ljava/lang/Object;Ljava/lang/Object;I)V", lambda m: m.invoke(m.pop(INT).unsigned())
    )
)
