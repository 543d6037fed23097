"""The type rules of instructions that make objects, use their fields or call methods (JVMS 4.10.1.9).

Each function is the rule of the instruction that it is named after.
"""

from tjvm.classfile.bytecode import OPCODES
from tjvm.classfile.verifier import operands, types
from tjvm.classfile.verifier.flow import Flow
from tjvm.classfile.verifier.operands import Reference


def _check_protected(flow: Flow, member: Reference, receiver: str) -> None:
    """A superclass's protected member may be used from another package only on objects of this class."""
    subject = flow.subject
    if member.owner in subject.superclasses:
        for each in receiver.split(types.EITHER):
            if each not in (subject.type, types.NULL):
                question = (each, member.owner[1:-1], member.name, member.descriptor)
                flow.ask(question, "Bad access to protected data", each, subject.type)


def new(flow: Flow, bci: int) -> None:
    operands.class_type(flow, bci)
    made = f"{types.UNINITIALIZED}{bci}"
    # An object that an earlier round of a loop left uninitialised must not pass for this one.
    if made in flow.stack:
        raise flow.error("Uninitialized object on stack at creating point")
    flow.replace(made, types.TOP)
    flow.stack.append(made)


def checkcast(flow: Flow, bci: int) -> None:
    target = operands.class_type(flow, bci)
    flow.pop_reference(types.INITIALIZED)
    flow.stack.append(target)


def instanceof(flow: Flow, bci: int) -> None:
    checkcast(flow, bci)
    flow.stack[-1] = types.INT


def getstatic(flow: Flow, bci: int) -> None:
    flow.stack += operands.field(flow, bci).gives


def putstatic(flow: Flow, bci: int) -> None:
    flow.pop_all(operands.field(flow, bci).takes)


def getfield(flow: Flow, bci: int) -> None:
    field = operands.field(flow, bci)
    _check_protected(flow, field, flow.pop(field.owner))
    flow.stack += field.gives


def putfield(flow: Flow, bci: int) -> None:
    field, subject = operands.field(flow, bci), flow.subject
    flow.pop_all(field.takes)
    # A constructor may set the class's own fields before it calls super().
    if flow.stack[-1] == types.UNINITIALIZED_THIS and field.owner == subject.type:
        flow.spend(len(subject.file.fields))
        if any(own.name == field.name and own.descriptor == field.descriptor for own in subject.file.fields):
            flow.stack[-1] = subject.type
    _check_protected(flow, field, flow.pop(field.owner))


def invokestatic(flow: Flow, bci: int) -> None:
    callee = operands.method(flow, bci)
    flow.pop_all(callee.takes)
    flow.stack += callee.gives


def invokedynamic(flow: Flow, bci: int) -> None:
    callee = operands.call_site(flow, bci)
    flow.pop_all(callee.takes)
    flow.stack += callee.gives


def invokevirtual(flow: Flow, bci: int) -> None:
    callee = operands.method(flow, bci)
    flow.pop_all(callee.takes)
    _check_protected(flow, callee, flow.pop(callee.owner))
    flow.stack += callee.gives


def invokeinterface(flow: Flow, bci: int) -> None:
    callee = operands.interface_method(flow, bci)
    flow.pop_all(callee.takes)
    flow.pop(callee.owner)
    flow.stack += callee.gives


def invokespecial(flow: Flow, bci: int) -> None:
    callee = operands.method(flow, bci)
    flow.pop_all(callee.takes)
    if callee.name == "<init>":
        _construct(flow, callee)
    else:
        flow.pop(flow.subject.type)
        flow.stack += callee.gives


def _construct(flow: Flow, constructor: Reference) -> None:
    subject, receiver = flow.subject, flow.stack.pop()
    if receiver == types.UNINITIALIZED_THIS:
        if constructor.owner not in (subject.type, f"L{subject.file.super_name};"):
            raise flow.error("Bad <init> method call")
        flow.replace(receiver, subject.type)
        flow.this_uninitialized = False
    elif receiver[0] == types.UNINITIALIZED:
        made_at = int(receiver[1:])
        if (
            flow.bytecode[made_at] != OPCODES["new"]
            or operands.class_type(flow, made_at) != constructor.owner
        ):
            raise flow.error("Call to wrong <init> method")
        _check_protected(flow, constructor, constructor.owner)
        flow.replace(receiver, constructor.owner)
    else:
        raise flow.error("Bad operand type when invoking <init>")
