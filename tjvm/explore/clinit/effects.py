"""What one method's bytecode may do that bears on initialisation."""

from collections.abc import Iterator
from typing import NamedTuple

from tjvm.classfile import flags, pool
from tjvm.classfile.bytecode import instructions
from tjvm.classfile.errors import ClassFileError
from tjvm.classfile.model import ClassFile, MethodInfo
from tjvm.explore.clinit.catalog import Catalog

INITIALIZE, INSTANCE, CALL, LOCK, THREAD = "initialize", "instance", "call", "lock", "thread"
LOOKUP = "lookup"  # of a class whose name the code may not show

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
_LOOKUPS = (("java/lang/Class", "forName"), ("java/util/ServiceLoader", "load"))
# A concurrent or synchronised map holds a lock in these, even while it calls the program's function.
_MAP_UPDATES = ("compute", "merge", "put")


class Node(NamedTuple):
    """Something that can happen: a class's initialisation, an instance of it existing, a call, and so on."""

    kind: str
    owner: str  # a class; for a lock, the class or field that leads to it
    name: str = ""  # a lock has one unless it is the monitor of a class, or of what a static field holds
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
    own_monitor = Node(LOCK, file.name, "" if method.access & flags.STATIC else "instance")
    if method.access & flags.SYNCHRONIZED:
        yield Effect(own_monitor, False)
    constants, code = file.pool, method.code
    furthest_jump = max((target for _, _, target, _ in code.handlers), default=0) if code else 0
    latest: Node | None = None  # the last field, class literal or `this`, which is what a lock most likely is
    latest_map = ""
    for instruction in instructions(code.bytecode) if code else ():
        mnemonic, nodes = instruction.mnemonic, list[Node]()
        if mnemonic in ("getstatic", "putstatic", "getfield"):
            owner, name, descriptor = constants.member(instruction.operands[0])
            holder = catalog.field_holder(constants.class_name(owner), name)
            latest = Node(LOCK, f"{holder}.{name}", "instance" * (mnemonic == "getfield"))
            if descriptor.endswith(("Map;", "/Hashtable;")):
                latest_map = latest.owner
            nodes = [Node(INITIALIZE, holder)] if holder and mnemonic != "getfield" else []
        elif mnemonic == "aload_0" and not method.access & flags.STATIC:
            latest = own_monitor
        elif mnemonic == "new":
            nodes = _instantiation(constants.class_name(instruction.operands[0]))
        elif mnemonic == "invokedynamic":
            yield from (Effect(node, False) for node in _lambda(catalog, file, instruction.operands[0]))
        elif mnemonic.startswith("invoke"):
            nodes = _call(catalog, constants, instruction.operands[0], mnemonic == "invokestatic")
            nodes += _library_lock(constants, instruction.operands[0], latest, latest_map)
        elif mnemonic in ("ldc", "ldc_w") and (named := _class_named(constants, instruction.operands[0])):
            latest = Node(LOCK, named)
            if named in catalog.classes:  # reflection may follow
                yield Effect(Node(INSTANCE, named, "reflectively"), False)
        elif mnemonic == "monitorenter" and latest:
            nodes = [latest]
        yield from (Effect(node, furthest_jump <= instruction.bci) for node in nodes)
        furthest_jump = max((furthest_jump, *instruction.targets))


def _library_lock(
    constants: pool.ConstantPool, index: int, latest: Node | None, latest_map: str
) -> list[Node]:
    owner, name, _ = constants.member(index)
    called = constants.class_name(owner)
    if latest and called.startswith("java/util/concurrent/locks/") and name.startswith("lock"):
        return [Node(LOCK, latest.owner, "explicit")]
    if latest_map and called.startswith("java/util/") and name.startswith(_MAP_UPDATES):
        return [Node(LOCK, latest_map, "map")]
    return []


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
    if (constants.class_name(owner), name) in _LOOKUPS:
        return [Node(LOOKUP, "")]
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
