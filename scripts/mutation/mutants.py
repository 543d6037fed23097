"""Valid classes, and seeded ways of damaging them."""

import random
from collections.abc import Iterator

from tjvm.classfile import flags
from tjvm.classfile.assembler import assemble
from tjvm.classfile.bytecode import LENGTHS, instructions
from tjvm.classfile.jimage import JImage
from tjvm.classfile.model import ClassFile
from tjvm.classfile.parser import parse

LARGEST_ORIGINAL = 12_000

# No compiler of today writes subroutines.
SUBROUTINES = """
class copy/Finally
method static nested(IJLjava/lang/String;)Ljava/lang/Object;
  try:
    iload 0
    ifeq other
    aload 3
    astore 4
    jsr outer
    aload 4
    areturn
  other:
    lload 1
    lstore 4
    jsr outer
    lload 4
    invokestatic java/lang/Long.valueOf(J)Ljava/lang/Long;
    areturn
  thrown:
    astore 4
    jsr outer
    aload 4
    athrow
  outer:
    astore 6
    iinc 0 1
    iload 0
    ifne done
    fconst_1
    fstore 8
    jsr inner
    fload 8
    pop
  done:
    jsr inner
    ret 6
  inner:
    astore 7
    new java/lang/String
    dup
    invokespecial java/lang/String.<init>()V
    astore 3
    ret 7
    catch try thrown thrown
"""


def originals(library: JImage) -> dict[str, bytes]:
    """The library's `java.util`, moved to a package in which any loader may define classes."""
    found = {"copy/Finally": assemble(SUBROUTINES)}
    for path in sorted(library.names()):
        if path.startswith("/java.base/java/util/") and path.endswith(".class"):
            data = (library.find(path) or b"").replace(b"java/util/", b"copy/util/")
            found[parse(data).name] = data
    return found


def mutants(classes: dict[str, bytes], seed: int, count: int) -> Iterator[tuple[str, bytes]]:
    # The copy of TimeZone is unsound: it returns a subclass of the library's own.
    names = [name for name in classes if len(classes[name]) <= LARGEST_ORIGINAL and "TimeZone" not in name]
    for number in range(count):
        chance = random.Random(f"{seed}/{number}")
        name = "copy/Finally" if chance.random() < 0.05 else chance.choice(names)
        file, data = parse(classes[name]), bytearray(classes[name])
        if chance.random() < 0.35:
            data[7] = chance.choice((45, 48, 49, 49, 49, 50, 50, 51, 52, 55))
        for _ in range(chance.choice((1, 1, 1, 2))):
            chance.choice(_MUTATIONS)(file, data, chance)
        yield name, bytes(data)


def _nudge(data: bytearray, at: int, chance: random.Random) -> None:
    old = data[at]
    choices = (old + 1, old - 1, old ^ 1 << chance.randrange(8), chance.randrange(8), chance.randrange(256))
    data[at] = chance.choice(choices) & 0xFF


def _any_byte(file: ClassFile, data: bytearray, chance: random.Random) -> None:
    _nudge(data, chance.randrange(len(data)), chance)


def _pool_entry(file: ClassFile, data: bytearray, chance: random.Random) -> None:
    at = chance.choice([offset for offset in file.pool.offsets if offset])
    _nudge(data, at + chance.choice((-1, 1, 1, 3, 3)), chance)


def _structure_byte(file: ClassFile, data: bytearray, chance: random.Random) -> None:
    _nudge(data, chance.randrange(max(file.pool.offsets), len(data)), chance)


def _code_byte(file: ClassFile, data: bytearray, chance: random.Random) -> None:
    """The limits, the instructions, the handlers or the stack map."""
    bodies = [method.attributes["Code"] for method in file.methods if method.code]
    if bodies:
        body = chance.choice(bodies)
        _nudge(data, file.data.find(body) + chance.randrange(len(body)), chance)


def _instruction(file: ClassFile, data: bytearray, chance: random.Random) -> None:
    """Another operand, or another opcode of the same length, so that the rest still decodes."""
    methods = [method for method in file.methods if method.code and not method.access & flags.BRIDGE]
    if not methods:
        return _structure_byte(file, data, chance)
    (method,) = chance.choices(methods, [len(each.attributes["Code"]) for each in methods])
    instruction = chance.choice(list(instructions(method.code.bytecode)))
    at = file.data.find(method.attributes["Code"]) + 8 + instruction.bci
    alike = [opcode for opcode, length in enumerate(LENGTHS) if length == instruction.length]
    if instruction.length > 1 and (not alike or chance.random() < 0.5):
        _nudge(data, at + chance.randrange(1, instruction.length), chance)
    else:
        data[at] = chance.choice(
            [each for each in alike if abs(each - data[at]) < chance.choice((6, 256))] or alike
        )


_MUTATIONS = (_any_byte, _pool_entry, _structure_byte, _code_byte, _code_byte, *[_instruction] * 5)
