"""The instruction set's names and encodings (JVMS 6.5)."""

from collections.abc import Iterator
from struct import Struct, unpack_from


def _typed(prefixes: str, *stems: str) -> str:
    return " ".join(prefix + stem for stem in stems for prefix in prefixes)


def _numbered(stem: str) -> str:
    return " ".join(f"{prefix}{stem}_{slot}" for prefix in "ilfda" for slot in range(4))


MNEMONICS = f"""
    nop aconst_null iconst_m1 iconst_0 iconst_1 iconst_2 iconst_3 iconst_4 iconst_5 lconst_0 lconst_1
    fconst_0 fconst_1 fconst_2 dconst_0 dconst_1 bipush sipush ldc ldc_w ldc2_w
    {_typed("ilfda", "load")} {_numbered("load")} {_typed("ilfdabcs", "aload")}
    {_typed("ilfda", "store")} {_numbered("store")} {_typed("ilfdabcs", "astore")}
    pop pop2 dup dup_x1 dup_x2 dup2 dup2_x1 dup2_x2 swap
    {_typed("ilfd", "add", "sub", "mul", "div", "rem", "neg")}
    {_typed("il", "shl", "shr", "ushr", "and", "or", "xor")} iinc
    i2l i2f i2d l2i l2f l2d f2i f2l f2d d2i d2l d2f i2b i2c i2s lcmp fcmpl fcmpg dcmpl dcmpg
    ifeq ifne iflt ifge ifgt ifle if_icmpeq if_icmpne if_icmplt if_icmpge if_icmpgt if_icmple
    if_acmpeq if_acmpne goto jsr ret tableswitch lookupswitch {_typed("ilfda", "return")} return
    getstatic putstatic getfield putfield
    invokevirtual invokespecial invokestatic invokeinterface invokedynamic
    new newarray anewarray arraylength athrow checkcast instanceof monitorenter monitorexit
    wide multianewarray ifnull ifnonnull goto_w jsr_w
""".split()
OPCODES = {mnemonic: opcode for opcode, mnemonic in enumerate(MNEMONICS)}

# The element descriptor for each operand of `newarray`.
ARRAY_TYPES = dict(enumerate("ZCFDBSIJ", 4))


def _opcodes(mnemonics: str) -> frozenset[int]:
    return frozenset(OPCODES[mnemonic] for mnemonic in mnemonics.split())


LOCAL_OPCODES = _opcodes(_typed("ilfda", "load", "store") + " ret")
BRANCH_OPCODES = _opcodes(" ".join(m for m in MNEMONICS if m.startswith(("if", "goto", "jsr"))))
SWITCH_OPCODES = _opcodes("tableswitch lookupswitch")
POOL_OPCODES = _opcodes(
    """ldc ldc_w ldc2_w getstatic putstatic getfield putfield invokevirtual invokespecial invokestatic
    invokeinterface invokedynamic new anewarray checkcast instanceof multianewarray"""
)
_WIDE, _IINC, _TABLESWITCH = OPCODES["wide"], OPCODES["iinc"], OPCODES["tableswitch"]
_IRREGULAR_OPERANDS = {
    "bipush": "b",
    "sipush": "h",
    "ldc": "B",
    "iinc": "Bb",
    "newarray": "B",
    "invokeinterface": "HBB",
    "invokedynamic": "HH",
    "multianewarray": "HB",
    "goto_w": "i",
    "jsr_w": "i",
}


def _operand_format(opcode: int) -> str:
    regular = ((LOCAL_OPCODES, "B"), (BRANCH_OPCODES, "h"), (POOL_OPCODES, "H"))
    return _IRREGULAR_OPERANDS.get(MNEMONICS[opcode]) or "".join(f for group, f in regular if opcode in group)


OPERANDS = [Struct(">" + _operand_format(opcode)) for opcode in range(len(MNEMONICS))]
# By opcode; 0 where the length varies or the opcode is undefined.
LENGTHS = bytes(
    0 if opcode in SWITCH_OPCODES or opcode == _WIDE else 1 + operands.size
    for opcode, operands in enumerate(OPERANDS)
).ljust(256, b"\0")


class Instruction:
    """A decoded instruction.

    Branch operands are absolute targets. A switch's operands are its default target and then the target
    of each of its `keys`. A `wide` instruction has the opcode that it widens.
    """

    __slots__ = ("bci", "keys", "length", "opcode", "operands")

    def __init__(
        self, bci: int, opcode: int, length: int, operands: tuple[int, ...], keys: tuple[int, ...] = ()
    ) -> None:
        self.bci = bci
        self.opcode = opcode
        self.length = length
        self.operands = operands
        self.keys = keys

    @property
    def mnemonic(self) -> str:
        return MNEMONICS[self.opcode]

    @property
    def targets(self) -> tuple[int, ...]:
        return self.operands if self.opcode in BRANCH_OPCODES or self.opcode in SWITCH_OPCODES else ()

    def __repr__(self) -> str:
        return " ".join(map(str, (f"{self.bci}:", self.mnemonic, *self.operands)))


def instruction_length(bytecode: bytes, bci: int) -> int:
    """0 if no well-formed instruction starts here. The instruction may still run past the end."""
    opcode = bytecode[bci]
    if LENGTHS[opcode]:
        return LENGTHS[opcode]
    if opcode == _WIDE and bci + 1 < len(bytecode):
        widened = bytecode[bci + 1]
        return 6 if widened == _IINC else 4 if widened in LOCAL_OPCODES else 0
    table = (bci + 4) & ~3
    if opcode == _TABLESWITCH and table + 12 <= len(bytecode):
        low, high = unpack_from(">ii", bytecode, table + 4)
        return table - bci + 12 + 4 * (high - low + 1) if low <= high else 0
    if opcode in SWITCH_OPCODES and opcode != _TABLESWITCH and table + 8 <= len(bytecode):
        pairs: int = unpack_from(">i", bytecode, table + 4)[0]
        return table - bci + 8 + 8 * pairs if pairs >= 0 else 0
    return 0


def decode(bytecode: bytes, bci: int) -> Instruction:
    """Raises ValueError if there is no whole instruction at `bci`."""
    opcode, length = bytecode[bci], instruction_length(bytecode, bci)
    if length == 0 or bci + length > len(bytecode):
        raise ValueError(f"bad instruction at offset {bci}")
    if opcode == _WIDE:
        operands = unpack_from(">Hh" if length == 6 else ">H", bytecode, bci + 2)
        return Instruction(bci, bytecode[bci + 1], length, operands)
    if opcode in SWITCH_OPCODES:
        table = (bci + 4) & ~3
        words = unpack_from(f">{(bci + length - table) // 4}i", bytecode, table)
        if opcode == _TABLESWITCH:
            keys, offsets = tuple(range(words[1], words[2] + 1)), words[3:]
        else:
            keys, offsets = words[2::2], words[3::2]
        return Instruction(bci, opcode, length, tuple(bci + each for each in (words[0], *offsets)), keys)
    operands = OPERANDS[opcode].unpack_from(bytecode, bci + 1)
    return Instruction(bci, opcode, length, (bci + operands[0],) if opcode in BRANCH_OPCODES else operands)


def instructions(bytecode: bytes) -> Iterator[Instruction]:
    bci = 0
    while bci < len(bytecode):
        instruction = decode(bytecode, bci)
        yield instruction
        bci += instruction.length
