"""The opcodes that the class file format leaves free, and what tjvm uses them for.

Once an instruction's constant is resolved, its opcode is replaced by a quick one that finds all it needs
in the instruction's Site. Operands never change, so one byte's store does it, safely in any process.
"""

from tjvm.classes import records
from tjvm.classfile.bytecode import OPCODES

FIELD_INSTRUCTIONS = ("getstatic", "putstatic", "getfield", "putfield")

_NAMES = (
    *("call_from_python", "return_to_python", "throw_to_python"),
    # Site: the offset, the root of the statics, and for "any" an index into KINDS, plus VOLATILE_FIELD.
    *(f"{name}_{sort}" for name in FIELD_INSTRUCTIONS for sort in ("int", "long", "reference", "any")),
    "getfield_byte",
    # Site: the high half of a long, and the bits or the root.
    *("ldc_bits", "ldc_root", "ldc_w_bits", "ldc_w_root", "ldc2_w_bits"),
    # Site: the class, the root of its mirror, and the root of its statics.
    *(f"{name}_quick" for name in ("new", "anewarray", "checkcast", "instanceof", "multianewarray")),
    # Site: the method, and the root of its class's statics or of an appendix.
    *("invoke_static", "invoke_direct", "invoke_virtual", "invoke_inherited", "invoke_adapter"),
    *("invoke_interface", "invoke_interface_object", "invoke_interface_private", "invoke_call_site"),
)
NUMBERS = {
    **OPCODES,
    "native": records.NATIVE,
    "abstract": records.ABSTRACT,
    "lock_method": records.LOCK_METHOD,
    **{name: number for number, name in enumerate(_NAMES, records.LOCK_METHOD + 1)},
}
VOLATILE_FIELD = 16

# Which of PoolEntry.quick each unresolved instruction looks at.
USES = {
    name: use
    for names in (
        FIELD_INSTRUCTIONS,
        ("invokevirtual", "invokespecial", "invokestatic", "invokeinterface"),
        ("ldc", "ldc_w", "ldc2_w", "new", "anewarray", "checkcast", "instanceof", "multianewarray"),
    )
    for use, name in enumerate(names)
}
