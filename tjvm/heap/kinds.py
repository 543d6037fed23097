"""Java's kinds of value: how each is stored in an object, and what it becomes on the operand stack."""

from tjvm.codegen.values import BITS, F32, F64, I8, I16, I32, I64, Value


class Kind:
    def __init__(self, letter: str, name: str, stored: str, computed: str, code: str) -> None:
        self.letter = letter  # as in descriptors
        self.name = name
        self.stored = stored
        self.computed = computed
        self.code = code  # as in the struct module
        self.size = BITS[stored] // 8
        self.shift = self.size.bit_length() - 1
        self.slots = 2 if self.size == 8 else 1

    def __repr__(self) -> str:
        return self.name

    def widen(self, stored: Value) -> Value:
        return stored.unsigned(I32) if self in (CHAR, BOOLEAN) else stored.to(self.computed)

    def narrow(self, computed: Value) -> Value:
        return (computed & 1 if self is BOOLEAN else computed).to(self.stored)


BOOLEAN = Kind("Z", "boolean", I8, I32, "?")
CHAR = Kind("C", "char", I16, I32, "H")
FLOAT = Kind("F", "float", F32, F32, "f")
DOUBLE = Kind("D", "double", F64, F64, "d")
BYTE = Kind("B", "byte", I8, I32, "b")
SHORT = Kind("S", "short", I16, I32, "h")
INT = Kind("I", "int", I32, I32, "i")
LONG = Kind("J", "long", I64, I64, "q")
REFERENCE = Kind("L", "reference", I32, I32, "I")

PRIMITIVES = (BOOLEAN, CHAR, FLOAT, DOUBLE, BYTE, SHORT, INT, LONG)  # in the order of newarray's operand
KINDS = (*PRIMITIVES, REFERENCE)
BY_LETTER = {kind.letter: kind for kind in KINDS} | {"[": REFERENCE}
