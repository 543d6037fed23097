"""Resolves what an instruction refers to, and leaves it where the kernel will find it."""

from struct import Struct

from tjvm.classes import dynamic
from tjvm.classes.errors import JavaError
from tjvm.classes.java_class import JavaClass
from tjvm.classes.loaders import Caller
from tjvm.classes.lookup import select_special
from tjvm.classes.members import JavaField, JavaMethod
from tjvm.classes.polymorphic import needs_adapter
from tjvm.classes.records import PoolEntry, Site
from tjvm.classes.resolution import resolve_class, resolve_field, resolve_method
from tjvm.classfile import flags, pool
from tjvm.classfile.bytecode import MNEMONICS
from tjvm.engine.quick import FIELD_INSTRUCTIONS, NUMBERS, USES, VOLATILE_FIELD
from tjvm.heap.kinds import BOOLEAN, BYTE, DOUBLE, FLOAT, INT, KINDS, LONG, REFERENCE
from tjvm.heap.region import SITE_SCALE

_FIELD_SORTS = {INT: "int", FLOAT: "int", LONG: "long", DOUBLE: "long", REFERENCE: "reference"}
_INCOMPATIBLE = "java/lang/IncompatibleClassChangeError"
_EXPECTED = {"invokestatic": "Expected static", "invokeinterface": "Expected instance not static"}
_CLASS_USERS = ("checkcast", "instanceof", "multianewarray")
_QUICK_AT = {instruction: PoolEntry.quick.offset + use for instruction, use in USES.items()}
_WORDS = [Struct(Site.first.FORMAT * count).pack_into for count in range(Site.SIZE // Site.first.size + 1)]


class Resolved:
    """The words of a Site, and the quick opcode for each instruction of the class that may use them."""

    def __init__(self, words: tuple[int, ...], quick: dict[str, str]) -> None:
        self.words, self.quick = words, quick

    def share(self, klass: JavaClass, index: int) -> None:
        entry, memory = klass.pool + index * PoolEntry.SIZE, klass.views.bytes
        _WORDS[len(self.words)](memory, entry, *self.words)
        for instruction, quick in self.quick.items():
            memory[entry + _QUICK_AT[instruction]] = NUMBERS[quick]

    def use_at(self, klass: JavaClass, pc: int, quick: str) -> None:
        memory = klass.views.bytes
        _WORDS[len(self.words)](memory, pc * SITE_SCALE, *self.words)
        memory[pc] = NUMBERS[quick]


async def resolve_instruction(caller: Caller, method: JavaMethod, pc: int) -> None:
    klass, code = method.holder, method.views.bytes
    opcode = code[pc]
    if opcode >= NUMBERS["native"]:  # another thread was quicker
        return
    instruction = MNEMONICS[opcode]
    index = code[pc + 1] if instruction == "ldc" else code[pc + 1] << 8 | code[pc + 2]
    if instruction in FIELD_INSTRUCTIONS:
        _link_field(method, pc, instruction, index, await resolve_field(caller, klass, index))
    elif instruction == "invokedynamic":
        target, appendix = await dynamic.link_call_site(caller, klass, index, pc - method.code)
        if code[pc] == opcode:  # the first thread to finish linking wins (JVMS 5.4.3)
            Resolved((target.address, klass.keep(appendix)), {}).use_at(klass, pc, "invoke_call_site")
    elif instruction.startswith("invoke"):
        await _link_call(caller, klass, pc, instruction, index)
    elif klass.file.pool.tags[index] == pool.CLASS:
        named = await resolve_class(caller, klass, index)
        if instruction == "anewarray":
            klass.area.array_of(named)
        resolved = for_class(named)
        if instruction not in resolved.quick:
            raise JavaError("java/lang/InstantiationError", named.java_name)
        resolved.share(klass, index)
    else:
        (for_literal(klass, index) or await _for_constant(caller, klass, index)).share(klass, index)


def for_class(named: JavaClass) -> Resolved:
    users = [
        *_CLASS_USERS,
        *["anewarray"] * bool(named.array),
        *["new"] * (not named.access & flags.ABSTRACT),
    ]
    quick = {user: f"{user}_quick" for user in users} | {"ldc": "ldc_root", "ldc_w": "ldc_w_root"}
    return Resolved((named.address, named.mirror, named.statics), quick)


def _for_bits(bits: int) -> Resolved:
    return Resolved(
        (bits >> 32, bits & 0xFFFFFFFF), {name: f"{name}_bits" for name in ("ldc", "ldc_w", "ldc2_w")}
    )


def _for_root(root: int) -> Resolved:
    return Resolved((0, root), {"ldc": "ldc_root", "ldc_w": "ldc_w_root"})


def for_literal(klass: JavaClass, index: int) -> Resolved | None:
    constants = klass.file.pool
    if constants.tags[index] == pool.STRING:
        return _for_root(klass.area.strings.literal_root(constants.string(index)))
    is_number = constants.tags[index] in (pool.INTEGER, pool.FLOAT, pool.LONG, pool.DOUBLE)
    return _for_bits(constants.bits(index)) if is_number else None


async def _for_constant(caller: Caller, klass: JavaClass, index: int) -> Resolved:
    constant, constants = await dynamic.resolve_constant(caller, klass, index), klass.file.pool
    if constant is None or constants.tags[index] != pool.DYNAMIC or constants.dynamic(index)[2][0] in "L[":
        return _for_root(klass.keep(constant))
    boxed = constant.klass.field("value")
    kind = {FLOAT: INT, DOUBLE: LONG}.get(boxed.kind, boxed.kind)
    return _for_bits(constant.read(kind, boxed.offset) % (1 << 32 * kind.slots))


def for_field(current: JavaClass, field: JavaField) -> Resolved:
    words = field.offset, field.holder.statics, KINDS.index(field.kind) + VOLATILE_FIELD * field.is_volatile
    get, put = ("getstatic", "putstatic") if field.is_static else ("getfield", "putfield")
    quick = {get: _field_opcode(get, field)}
    if not field.is_final or not current.application:  # otherwise it depends on the method
        quick[put] = _field_opcode(put, field)
    return Resolved(words, quick)


def _field_opcode(instruction: str, field: JavaField) -> str:
    if field.is_volatile:
        return f"{instruction}_any"
    if instruction == "getfield" and field.kind in (BYTE, BOOLEAN):
        return "getfield_byte"
    return f"{instruction}_{_FIELD_SORTS.get(field.kind, 'any')}"


def _link_field(method: JavaMethod, pc: int, instruction: str, index: int, field: JavaField) -> None:
    klass, sort = method.holder, "static" if instruction.endswith("static") else "non-static"
    if field.is_static != (sort == "static"):
        raise JavaError(_INCOMPATIBLE, f"Expected {sort} field {field}")
    resolved = for_field(klass, field)
    resolved.share(klass, index)
    if instruction in resolved.quick:
        return
    attempt = f"Update to {sort} final field {field} attempted from a different"
    initializer = "<clinit>" if field.is_static else "<init>"
    if field.holder is not klass:
        raise JavaError(
            "java/lang/IllegalAccessError", f"{attempt} class ({klass}) than the field's declaring class"
        )
    if method.name != initializer and klass.file.major >= 53:
        message = f"{attempt} method ({method.name}) than the initializer method {initializer} "
        raise JavaError("java/lang/IllegalAccessError", message)
    resolved.use_at(klass, pc, _field_opcode(instruction, field))


def for_method(target: JavaMethod, special: JavaMethod) -> Resolved:
    """`special` is what invokespecial would select."""
    if target.is_static:
        return Resolved((target.address, target.holder.statics), {"invokestatic": "invoke_static"})
    if target.holder.is_interface:
        by_interface = "invoke_interface_private" if target.is_private else "invoke_interface"
        quick = {"invokevirtual": "invoke_inherited", "invokeinterface": by_interface}
    else:
        by_class = "invoke_virtual" if target.is_virtual else "invoke_direct"
        quick = {"invokevirtual": by_class, "invokeinterface": "invoke_interface_object"}
    if special is target:
        quick["invokespecial"] = "invoke_direct"
    return Resolved((target.address,), quick)


async def _link_call(caller: Caller, klass: JavaClass, pc: int, instruction: str, index: int) -> None:
    target = await resolve_method(caller, klass, index, instruction)
    if target.is_static != (instruction == "invokestatic"):
        expected = _EXPECTED.get(instruction, "Expecting non-static")
        raise JavaError(_INCOMPATIBLE, f"{expected} method '{target.java_signature}'")
    class_index, name, descriptor = klass.file.pool.member(index)
    if needs_adapter(target):
        adapter, appendix = await dynamic.link_polymorphic(caller, klass, target.holder, name, descriptor)
        Resolved((adapter.address, klass.keep(appendix)), {"invokevirtual": "invoke_adapter"}).share(
            klass, index
        )
        return
    special = select_special(klass, await resolve_class(caller, klass, class_index), target)
    for_method(target, special).share(klass, index)
    if instruction == "invokespecial" and special is not target:
        Resolved((special.address,), {}).use_at(klass, pc, "invoke_direct")
