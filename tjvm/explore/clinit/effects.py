"""What one method's bytecode may do that bears on initialisation."""

from collections.abc import Iterator
from typing import NamedTuple

from tjvm.classfile import flags, pool
from tjvm.classfile.bytecode import instructions
from tjvm.classfile.errors import ClassFileError
from tjvm.classfile.model import ClassFile, MethodInfo
from tjvm.explore.clinit.catalog import Catalog

INITIALIZE, INSTANCE, CALL, LOCK, THREAD = "initialize", "instance", "call", "lock", "thread"

_INVOKE_STATIC_KIND, _NEW_KIND = 6, 8  # of method handles
# Library methods that hand work to another thread.
_SPAWNING = (
    "start",
    "execute",
    "submit",
    "invoke",
    "fork",
    "parallel",
    "schedule",
    "runAsync",
    "supplyAsync",
)
_SPAWNERS = ("java/lang/Thread", "java/util/")


class Node(NamedTuple):
    """Something that can happen: a class's initialisation, an instance of it existing, a call, and so on."""

    kind: str
    owner: str  # a class; for a lock, the class or static field that names it
    name: str = ""
    descriptor: str = ""


class Effect(NamedTuple):
    node: Node
    certain: bool  # no path through the method gets further without it


def effects(catalog: Catalog, file: ClassFile, method: MethodInfo) -> list[Effect]:
    """In the order of the code. Damaged code has none here, and the verifier will say why."""
    try:
        return list(_scan(catalog, file, method))
    except ClassFileError, ValueError, IndexError:
        return []


def _scan(catalog: Catalog, file: ClassFile, method: MethodInfo) -> Iterator[Effect]:
    if method.access & flags.SYNCHRONIZED and method.access & flags.STATIC:
        yield Effect(Node(LOCK, file.name), False)
    constants, code = file.pool, method.code
    furthest_jump = max((target for _, _, target, _ in code.handlers), default=0) if code else 0
    last_shared = ""  # the latest static field or class literal, which a monitorenter most likely locks
    for instruction in instructions(code.bytecode) if code else ():
        mnemonic, nodes = instruction.mnemonic, list[Node]()
        if mnemonic in ("getstatic", "putstatic"):
            owner, name, _ = constants.member(instruction.operands[0])
            holder = catalog.field_holder(constants.class_name(owner), name)
            last_shared = f"{holder}.{name}"
            nodes = [Node(INITIALIZE, holder)] if holder else []
        elif mnemonic == "new":
            nodes = _instantiation(constants.class_name(instruction.operands[0]))
        elif mnemonic == "invokedynamic":
            yield from (Effect(node, False) for node in _lambda(catalog, file, instruction.operands[0]))
        elif mnemonic.startswith("invoke"):
            nodes = _call(catalog, constants, instruction.operands[0], mnemonic == "invokestatic")
        elif mnemonic in ("ldc", "ldc_w") and (named := _class_named(constants, instruction.operands[0])):
            last_shared = named
            if named in catalog.classes:  # reflection may follow
                yield Effect(Node(INSTANCE, named, "reflectively"), False)
        elif mnemonic == "monitorenter" and last_shared:
            nodes = [Node(LOCK, last_shared)]
        yield from (Effect(node, furthest_jump <= instruction.bci) for node in nodes)
        furthest_jump = max((furthest_jump, *instruction.targets))


def _instantiation(name: str) -> list[Node]:
    return [Node(INITIALIZE, name), Node(INSTANCE, name)]


def _class_named(constants: pool.ConstantPool, index: int) -> str:
    if constants.tag(index) == pool.STRING:
        return constants.string(index).replace(".", "/")
    return constants.class_name(index) if constants.tag(index) == pool.CLASS else ""


def _call(catalog: Catalog, constants: pool.ConstantPool, index: int, static: bool) -> list[Node]:
    """Overriding methods are reached through the instances that can exist, not from here."""
    owner, name, descriptor = constants.member(index)
    holder = catalog.method_holder(constants.class_name(owner), (name, descriptor))
    if holder:
        return [Node(INITIALIZE, holder)] * static + [Node(CALL, holder, name, descriptor)]
    in_library = (each.startswith(_SPAWNERS) for each in catalog.supertypes(constants.class_name(owner)))
    return [Node(THREAD, "")] if name.startswith(_SPAWNING) and any(in_library) else []


def _lambda(catalog: Catalog, file: ClassFile, index: int) -> Iterator[Node]:
    """Making a lambda initialises an interface with default methods, and its body may then be called."""
    constants = file.pool
    bootstrap, _, descriptor = constants.dynamic(index)
    interface = descriptor.rpartition(")")[2][1:-1]
    if interface in catalog.classes:
        yield from _instantiation(interface)
    for argument in file.bootstrap_methods[bootstrap][1]:
        if constants.tag(argument) == pool.METHOD_HANDLE:
            kind, member = constants.method_handle(argument)
            if kind == _NEW_KIND:
                yield from _instantiation(constants.class_name(constants.member(member)[0]))
            yield from _call(catalog, constants, member, kind == _INVOKE_STATIC_KIND)
