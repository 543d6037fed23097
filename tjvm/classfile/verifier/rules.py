"""The type rule of every instruction (JVMS 4.10.1.9), shared by type checking and type inference.

A rule takes the flow and the instruction's offset. Popping an empty stack raises IndexError, which
the caller reports, so that rules need not look first.
"""

from collections.abc import Callable
from functools import reduce

from tjvm.classfile.bytecode import BRANCH_OPCODES, MNEMONICS, OPCODES, OPERANDS, decode
from tjvm.classfile.effects import DUPLICATIONS, EFFECTS, SLOTS
from tjvm.classfile.verifier import object_rules, operands, types
from tjvm.classfile.verifier.flow import BAD_OPERAND, Flow

Rule = Callable[[Flow, int], None]
LocalRule = Callable[[Flow, int], None]  # takes a slot in place of an offset

_ARRAYS = {"b": ("[B", "[Z"), "l": ("[J",), **{kind: ("[" + kind.upper(),) for kind in "ifdcs"}}


def _plain(popped: str, pushed: str) -> Rule:
    """For instructions that take and give only primitives."""
    takes, gives = list(popped), list(pushed)

    def push(flow: Flow, bci: int) -> None:
        flow.stack += gives

    def compute(flow: Flow, bci: int) -> None:
        if flow.stack[-len(takes) :] == takes:
            flow.stack[-len(takes) :] = gives
        else:
            flow.pop_all(takes)

    return compute if takes else push


def _load(kind: str) -> LocalRule:
    wanted = list(SLOTS[kind])

    def load_primitive(flow: Flow, slot: int) -> None:
        if flow.locals[slot : slot + len(wanted)] != wanted:
            raise _bad_local(flow, slot, wanted[0])
        flow.stack += wanted

    def load_reference(flow: Flow, slot: int) -> None:
        if slot >= len(flow.locals) or flow.locals[slot][0] not in types.REFERENCES:
            raise _bad_local(flow, slot, "A")
        flow.stack.append(flow.locals[slot])

    return load_reference if kind == "a" else load_primitive


def _bad_local(flow: Flow, slot: int, wanted: str) -> Exception:
    if slot >= len(flow.locals):
        return flow.error("Illegal local variable number")
    return flow.error("Bad local variable type", flow.locals[slot], wanted)


def _store(kind: str) -> LocalRule:
    def store(flow: Flow, slot: int) -> None:
        if kind == "a":
            value = [flow.pop_reference(types.REFERENCES + types.RETURN_ADDRESS)]
        else:
            value = list(SLOTS[kind])
            flow.pop_all(value)
        variables, end = flow.locals, slot + len(value)
        if end > len(variables):
            raise flow.error("Local index out of bounds")
        if variables[slot:end] != value:
            # Overwriting half of a long or double spoils the other half.
            if variables[slot] in "jd" and slot:
                variables[slot - 1] = types.TOP
            if variables[end - 1] in "JD" and end < len(variables):
                variables[end] = types.TOP
            variables[slot:end] = value
            flow.locals_changed = True

    return store


def _increment(flow: Flow, slot: int) -> None:
    if flow.locals[slot : slot + 1] != [types.INT]:
        raise _bad_local(flow, slot, types.INT)


_LOCAL_RULES: dict[str, LocalRule] = {
    **{f"{kind}load": _load(kind) for kind in "ilfda"},
    **{f"{kind}store": _store(kind) for kind in "ilfda"},
    "iinc": _increment,
    "ret": lambda flow, slot: flow.return_from_subroutine(slot),
}


def _on_local(mnemonic: str) -> Rule:
    stem, _, digit = mnemonic.partition("_")
    rule = _LOCAL_RULES[stem]
    if digit:
        slot = int(digit)
        return lambda flow, bci: rule(flow, slot)
    return lambda flow, bci: rule(flow, flow.bytecode[bci + 1])


def _wide(flow: Flow, bci: int) -> None:
    instruction = decode(flow.bytecode, bci)
    _LOCAL_RULES[instruction.mnemonic](flow, instruction.operands[0])


def _pop_array(flow: Flow, kind: str) -> str:
    """Pops an array whose elements suit the instruction with this first letter; "" takes any array."""
    array = flow.stack.pop()
    for each in () if array == types.NULL else array.split(types.EITHER):
        if not each.startswith(_ARRAYS.get(kind) or (("[L", "[[") if kind else "[")):
            raise flow.error(f"{BAD_OPERAND} in {MNEMONICS[flow.bytecode[flow.bci]]}")
    if types.EITHER in array and not all(each[1] in "L[" for each in array.split(types.EITHER)):
        raise flow.error(BAD_OPERAND)  # different primitive arrays have only Object in common
    return array


def _array_load(kind: str) -> Rule:
    def load(flow: Flow, bci: int) -> None:
        flow.pop(types.INT)
        array = _pop_array(flow, kind)
        if kind != "a":
            flow.stack += SLOTS[kind]
        else:
            flow.stack.append(reduce(types.join, (each[1:] or each for each in array.split(types.EITHER))))

    return load


def _array_store(kind: str) -> Rule:
    takes = [types.INT, types.OBJECT] if kind == "a" else [types.INT, *SLOTS[kind]]

    def store(flow: Flow, bci: int) -> None:
        flow.pop_all(takes)
        _pop_array(flow, kind)

    return store


def _arraylength(flow: Flow, bci: int) -> None:
    _pop_array(flow, "")
    flow.stack.append(types.INT)


def _new_array(read: Callable[[Flow, int], str]) -> Rule:
    def make(flow: Flow, bci: int) -> None:
        array = read(flow, bci)
        flow.pop(types.INT)
        flow.stack.append(array)

    return make


def _multianewarray(flow: Flow, bci: int) -> None:
    array, dimensions = operands.multi_array(flow, bci)
    flow.pop_all(types.INT * dimensions)
    flow.stack.append(array)


def _check_whole_values(flow: Flow, *depths: int) -> None:
    """The stack must divide at each depth without splitting a long or double, and hold values above."""
    stack = flow.stack
    if any(stack[-depth] in "jd" for depth in depths) or types.TOP in stack[-max(depths) :]:
        raise flow.error(BAD_OPERAND)


def _duplicate(taken: int, copied: int) -> Rule:
    def duplicate(flow: Flow, bci: int) -> None:
        stack = flow.stack
        if taken > 1 or stack[-1] in "jdT":
            _check_whole_values(flow, taken, copied)
        stack[-taken:-taken] = stack[-copied:]

    return duplicate


def _discard(count: int) -> Rule:
    def discard(flow: Flow, bci: int) -> None:
        _check_whole_values(flow, count)
        del flow.stack[-count:]

    return discard


def _swap(flow: Flow, bci: int) -> None:
    _check_whole_values(flow, 1, 2)
    flow.stack[-2:] = flow.stack[-1], flow.stack[-2]


def _pop_for_identity(flow: Flow, mnemonic: str) -> None:
    """Comparing and locking need no constructed object, but HotSpot's inference allows only null tests."""
    flow.pop_reference(types.INITIALIZED if flow.infers and "null" not in mnemonic else types.REFERENCES)


def _branch(opcode: int) -> Rule:
    mnemonic, takes, read_offset = MNEMONICS[opcode], EFFECTS[opcode][0], OPERANDS[opcode].unpack_from

    def branch(flow: Flow, bci: int) -> None:
        for wanted in takes:
            if wanted == "A":
                _pop_for_identity(flow, mnemonic)
            else:
                flow.pop(wanted)
        flow.branch(bci + read_offset(flow.bytecode, bci + 1)[0])

    def call(flow: Flow, bci: int) -> None:
        flow.call_subroutine(bci + read_offset(flow.bytecode, bci + 1)[0])

    return call if mnemonic.startswith("jsr") else branch


def _switch(flow: Flow, bci: int) -> None:
    targets = operands.switch_targets(flow, bci)
    flow.pop(types.INT)
    for target in dict.fromkeys(targets):
        flow.branch(target)


def _return_value(kind: str) -> Rule:
    def return_value(flow: Flow, bci: int) -> None:
        if not flow.result:
            raise flow.error("Method does not expect a return value")
        if kind == "a":
            flow.require(flow.pop_reference(), flow.result[0], "Bad return type")
        else:
            flow.pop_all(SLOTS[kind])
            flow.require(SLOTS[kind][0], flow.result[0], "Bad return type")

    return return_value


def _return(flow: Flow, bci: int) -> None:
    if flow.result:
        raise flow.error("Method expects a return value")
    if flow.this_uninitialized and flow.method.name == "<init>":
        raise flow.error("Constructor must call super() or this() before return")


def _ldc(flow: Flow, bci: int) -> None:
    flow.stack += operands.constant(flow, bci)


_NAMED_RULES: dict[str, Rule] = {
    **{name: rule for name, rule in vars(object_rules).items() if name in OPCODES},
    **{f"{kind}aload": _array_load(kind) for kind in SLOTS},
    **{f"{kind}astore": _array_store(kind) for kind in SLOTS},
    **{f"{kind}return": _return_value(kind) for kind in "ilfda"},
    **dict.fromkeys(("ldc", "ldc_w", "ldc2_w"), _ldc),
    **dict.fromkeys(("tableswitch", "lookupswitch"), _switch),
    **dict.fromkeys(("monitorenter", "monitorexit"), lambda flow, bci: _pop_for_identity(flow, "monitor")),
    "anewarray": _new_array(operands.class_type),
    "arraylength": _arraylength,
    "athrow": lambda flow, bci: flow.pop_all((types.THROWABLE,)),
    "multianewarray": _multianewarray,
    "newarray": _new_array(operands.primitive_array),
    "pop": _discard(1),
    "pop2": _discard(2),
    "return": _return,
    "swap": _swap,
    "wide": _wide,
}


def _rule(opcode: int, mnemonic: str) -> Rule:
    if mnemonic in _NAMED_RULES:
        return _NAMED_RULES[mnemonic]
    if mnemonic.partition("_")[0] in _LOCAL_RULES:
        return _on_local(mnemonic)
    if opcode in DUPLICATIONS:
        return _duplicate(*DUPLICATIONS[opcode])
    return _branch(opcode) if opcode in BRANCH_OPCODES else _plain(*EFFECTS[opcode])


RULES = [_rule(opcode, mnemonic) for opcode, mnemonic in enumerate(MNEMONICS)]
