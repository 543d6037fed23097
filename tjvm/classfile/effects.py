"""What each instruction does to the operand stack, where its opcode alone decides that (JVMS 6.5).

One letter is one slot. A long is `Jj` and a double `Dd`; `A` is any reference and `N` is null.
"""

from tjvm.classfile.bytecode import MNEMONICS, OPCODES

SLOTS = {"i": "I", "l": "Jj", "f": "F", "d": "Dd", "a": "A", "b": "I", "c": "I", "s": "I"}

# By opcode: (slots popped, slots pushed), each from the deepest to the top.
EFFECTS: dict[int, tuple[str, str]] = {}


def _define(mnemonics: str, popped: str, pushed: str) -> None:
    EFFECTS.update((OPCODES[name], (popped, pushed)) for name in mnemonics.split() if name in OPCODES)


def _starting(*prefixes: str) -> str:
    return " ".join(name for name in MNEMONICS if name.startswith(prefixes))


for _kind, _value in SLOTS.items():
    _define(_starting(f"{_kind}const_", f"{_kind}load"), "", _value)
    _define(_starting(f"{_kind}store", f"{_kind}return"), _value, "")
    _define(f"{_kind}aload", "AI", _value)
    _define(f"{_kind}astore", "AI" + _value, "")
    _define(f"{_kind}neg", _value, _value)
    _define(f"{_kind}shl {_kind}shr {_kind}ushr", _value + "I", _value)
    _define(f"{_kind}cmp {_kind}cmpl {_kind}cmpg", _value * 2, "I")
    for _stem in ("add", "sub", "mul", "div", "rem", "and", "or", "xor"):
        _define(_kind + _stem, _value * 2, _value)
    for _other, _result in SLOTS.items():
        _define(f"{_kind}2{_other}", _value, _result)
_define("nop iinc goto goto_w ret return", "", "")
_define("aconst_null", "", "N")
_define("bipush sipush", "", "I")
_define("ifeq ifne iflt ifge ifgt ifle tableswitch lookupswitch", "I", "")
_define(_starting("if_icmp"), "II", "")
_define(_starting("if_acmp"), "AA", "")
_define("ifnull ifnonnull athrow monitorenter monitorexit", "A", "")
_define("new jsr jsr_w", "", "A")
_define("newarray anewarray", "I", "A")
_define("arraylength instanceof", "A", "I")
_define("checkcast", "A", "A")

# By opcode: (slots taken, slots copied to beneath those).
DUPLICATIONS = {
    OPCODES[name]: shape
    for name, shape in {
        "dup": (1, 1),
        "dup_x1": (2, 1),
        "dup_x2": (3, 1),
        "dup2": (2, 2),
        "dup2_x1": (3, 2),
        "dup2_x2": (4, 2),
    }.items()
}

# Control never reaches the next instruction from these.
ENDS_FLOW = frozenset(
    opcode
    for opcode, name in enumerate(MNEMONICS)
    if name.endswith(("return", "switch")) or name in ("goto", "goto_w", "athrow", "ret", "jsr", "jsr_w")
)
