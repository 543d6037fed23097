"""The helpful NullPointerException message (JEP 358), in HotSpot's words.

One pass over the method records which instruction pushed each stack slot. The message then reads the
failed instruction's operand backwards through those records, as the Java expression that made it.
"""

import re
from typing import NamedTuple

from tjvm.classfile import flags
from tjvm.classfile.bytecode import Instruction, instructions
from tjvm.classfile.descriptors import PRIMITIVE_NAMES, argument_slots, java_name, split_method
from tjvm.classfile.effects import DUPLICATIONS, EFFECTS, ENDS_FLOW
from tjvm.classfile.model import ClassFile, Code, MethodInfo

_DEEPEST_EXPRESSION = 5
_AMBIGUOUS = -1  # the source of a slot that several instructions may have pushed
_ELEMENTS = {name[0]: name for name in PRIMITIVE_NAMES.values()} | {"a": "object", "b": "byte/boolean"}
_PLAIN_ACTIONS = {
    "arraylength": "read the array length",
    "athrow": "throw exception",
    "monitorenter": "enter synchronized block",
    "monitorexit": "exit synchronized block",
}
_CALLS = ("invokevirtual", "invokespecial", "invokeinterface", "invokestatic")


class _State(NamedTuple):
    sources: tuple[int, ...]
    written: frozenset[int]  # locals that no longer hold their parameter


def describe_null(file: ClassFile, method: MethodInfo, bci: int) -> str | None:
    """None if the instruction at `bci` cannot meet null, as when the program made the exception itself."""
    return None if method.code is None else _Describer(file, method, method.code).describe(bci)


def _width(descriptor: str) -> int:
    return 0 if descriptor == "V" else 2 if descriptor in ("J", "D") else 1


def _short_class_name(name: str) -> str:
    return re.sub(r"^java\.lang\.(?=(Object|String)$)", "", name.replace("/", "."))


def _local_slot(instruction: Instruction) -> int:
    return instruction.operands[0] if instruction.operands else int(instruction.mnemonic[-1])


class _Describer:
    def __init__(self, file: ClassFile, method: MethodInfo, code: Code) -> None:
        self.pool = file.pool
        self.method = method
        self.code = code
        self.instructions = {each.bci: each for each in instructions(code.bytecode)}
        self.states = {0: _State((), frozenset())}
        self.states.update((target, _State((target,), frozenset())) for _, _, target, _ in code.handlers)

    def describe(self, bci: int) -> str | None:
        instruction = self.instructions.get(bci)
        action = instruction and self._action(instruction)
        if not instruction or not action:
            return None
        self._trace_until(bci)
        depth = self._effect(instruction)[0] - 1
        cause = self._expression(bci, depth, _DEEPEST_EXPRESSION)
        if cause is None:
            return f"Cannot {action}"
        is_call = self.instructions[self.states[bci].sources[-1 - depth]].mnemonic in _CALLS
        return f'Cannot {action} because {"the return value of " if is_call else ""}"{cause}" is null'

    def _action(self, instruction: Instruction) -> str | None:
        name = instruction.mnemonic
        if name[1:] in ("aload", "astore"):
            return f"{'load from' if name[1:] == 'aload' else 'store to'} {_ELEMENTS[name[0]]} array"
        if name in ("getfield", "putfield"):
            field = self.pool.member(instruction.operands[0])[1]
            return f'{"read" if name == "getfield" else "assign"} field "{field}"'
        if name in _CALLS[:-1] and self.pool.member(instruction.operands[0])[1] != "<init>":
            return f'invoke "{self._method_name(instruction)}"'
        return _PLAIN_ACTIONS.get(name)

    def _method_name(self, call: Instruction) -> str:
        owner, name, descriptor = self.pool.member(call.operands[0])
        parameters = ", ".join(map(java_name, split_method(descriptor)[0]))
        # HotSpot matches a prefix here, so StringBuilder loses its package too.
        parameters = re.sub(r"(^|, )java\.lang\.(?=Object|String)", r"\1", parameters)
        return f"{_short_class_name(self.pool.class_name(owner))}.{name}({parameters})"

    def _expression(self, bci: int, depth: int, detail: int) -> str | None:
        """The Java expression in the slot that is `depth` below the top when `bci` starts."""
        state = self.states.get(bci)
        if detail <= 0 or state is None or state.sources[-1 - depth] == _AMBIGUOUS:
            return None
        source = self.instructions[state.sources[-1 - depth]]
        name = source.mnemonic
        if name.startswith(("iload", "aload")):
            return self._local_name(source.bci, _local_slot(source), state)
        if name.startswith(("iconst_", "aconst_")):
            return name[7:].replace("m", "-")
        if name in ("bipush", "sipush"):
            return str(source.operands[0])
        if name in ("iaload", "aaload"):
            array = self._expression(source.bci, 1, detail - 1)
            return f"{array or '<array>'}[{self._expression(source.bci, 0, detail) or '...'}]"
        if name in ("getstatic", "getfield"):
            owner, field, _ = self.pool.member(source.operands[0])
            if name == "getstatic":
                return f"{_short_class_name(self.pool.class_name(owner))}.{field}"
            holder = self._expression(source.bci, 0, detail - 1)
            return f"{holder}.{field}" if holder else field
        return self._method_name(source) if name in _CALLS else None

    def _local_name(self, bci: int, slot: int, state: _State) -> str:
        for start, length, name, _, variable_slot in self.code.local_variables:
            if variable_slot == slot and start <= bci <= start + length:
                return name
        if slot < 64 and slot not in state.written:
            parameters = split_method(self.method.descriptor)[0]
            names = [] if self.method.access & flags.STATIC else ["this"]
            for number, parameter in enumerate(parameters, 1):
                names += [f"<parameter{number}>"] * _width(parameter)
            if slot < len(names):
                return names[slot]
        return f"<local{slot}>"

    def _trace_until(self, goal: int) -> None:
        known = 0
        while goal not in self.states and len(self.states) > known:
            known = len(self.states)
            for bci, instruction in self.instructions.items():
                if bci == goal and goal in self.states:
                    return
                if bci in self.states:
                    self._trace(instruction, self.states[bci])

    def _trace(self, instruction: Instruction, before: _State) -> None:
        sources, written = before
        if instruction.opcode in DUPLICATIONS:
            taken, copied = DUPLICATIONS[instruction.opcode]
            sources = sources[:-taken] + sources[-copied:] + sources[-taken:]
        elif instruction.mnemonic == "swap":
            sources = (*sources[:-2], sources[-1], sources[-2])
        elif instruction.mnemonic != "checkcast":
            popped, pushed = self._effect(instruction)
            sources = sources[: len(sources) - popped] + (instruction.bci,) * pushed
            if instruction.mnemonic[1:].startswith("store"):
                written |= {_local_slot(instruction) + half for half in range(popped)}
        following = () if instruction.opcode in ENDS_FLOW else (instruction.bci + instruction.length,)
        for successor in (*following, *instruction.targets):
            earlier = self.states[successor].sources if successor in self.states else sources
            merged = tuple(a if a == b else _AMBIGUOUS for a, b in zip(sources, earlier, strict=False))
            self.states[successor] = _State(merged, written)

    def _effect(self, instruction: Instruction) -> tuple[int, int]:
        """How many slots it pops and pushes."""
        name = instruction.mnemonic
        if instruction.opcode in EFFECTS:
            popped, pushed = EFFECTS[instruction.opcode]
            return len(popped), len(pushed)
        if name.startswith("pop"):
            return 2 if name == "pop2" else 1, 0
        if name.startswith("ldc"):
            return 0, 2 if name == "ldc2_w" else 1
        if name == "multianewarray":
            return instruction.operands[1], 1
        descriptor = (self.pool.dynamic if name == "invokedynamic" else self.pool.member)(
            instruction.operands[0]
        )[2]
        receiver = not name.endswith(("static", "dynamic"))
        if name.startswith("invoke"):
            return receiver + argument_slots(descriptor), _width(split_method(descriptor)[1])
        return (
            (receiver, _width(descriptor)) if name.startswith("get") else (receiver + _width(descriptor), 0)
        )
