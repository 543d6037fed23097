"""Call sites and constants that the library's own code links (JVMS 5.4.3.5 and 5.4.3.6)."""

from typing import Any

from tjvm.classes.access import check_class_access
from tjvm.classes.boxing import box
from tjvm.classes.errors import JavaError
from tjvm.classes.java_class import JavaClass
from tjvm.classes.loaders import Caller
from tjvm.classes.members import JavaMethod
from tjvm.classes.objects import JavaObject
from tjvm.classes.records import PoolEntry
from tjvm.classes.resolution import remembering_failure, resolve_class
from tjvm.classfile import pool
from tjvm.classfile.descriptors import split_method

# Reference kinds (JVMS table 5.4.3.5-A).
GET_FIELD, GET_STATIC, PUT_FIELD, PUT_STATIC = 1, 2, 3, 4
INVOKE_VIRTUAL, INVOKE_STATIC, INVOKE_SPECIAL, NEW_INVOKE_SPECIAL, INVOKE_INTERFACE = 5, 6, 7, 8, 9

_NUMBERS = {pool.INTEGER: "I", pool.FLOAT: "F", pool.LONG: "J", pool.DOUBLE: "D"}
_MAX_NESTING = 100  # of constants in bootstrap arguments; a constant that needs itself ends here too

_OBJECT, _CLASS, _STRING = "Ljava/lang/Object;", "Ljava/lang/Class;", "Ljava/lang/String;"
_INVOKE = "Ljava/lang/invoke/"
_UPCALLS = {
    "findMethodHandleType": f"({_CLASS}[{_CLASS}){_INVOKE}MethodType;",
    "linkCallSite": f"({_OBJECT * 5}[{_OBJECT}){_INVOKE}MemberName;",
    "linkDynamicConstant": f"({_OBJECT * 5}){_OBJECT}",
    "linkMethod": f"({_CLASS}I{_CLASS}{_STRING}{_OBJECT}[{_OBJECT}){_INVOKE}MemberName;",
    "linkMethodHandleConstant": f"({_CLASS}I{_CLASS}{_STRING}{_OBJECT}){_INVOKE}MethodHandle;",
}

# The method to call, and the argument to add after the caller's own.
Linked = tuple[JavaMethod, JavaObject | None]


async def link_call_site(caller: Caller, klass: JavaClass, index: int, site: int) -> Linked:
    """`site` is the address of the invokedynamic instruction: each one is linked, or fails, by itself."""
    with remembering_failure(klass, site):
        bootstrap, name, descriptor = klass.file.pool.dynamic(index)
        handle = await resolve_constant(caller, klass, klass.file.bootstrap_methods[bootstrap][0])
        type_ = await _resolve_type(caller, klass, descriptor)
        arguments = await _bootstrap_arguments(caller, klass, bootstrap, 0)
        return await _link(caller, klass, "linkCallSite", handle, name, type_, arguments)


async def link_polymorphic(
    caller: Caller, klass: JavaClass, holder: JavaClass, name: str, descriptor: str
) -> Linked:
    """A call of MethodHandle.invoke, invokeExact or one of VarHandle's access methods."""
    type_ = await _resolve_type(caller, klass, descriptor)
    return await _link(caller, klass, "linkMethod", INVOKE_VIRTUAL, holder, name, type_)


async def resolve_constant(caller: Caller, klass: JavaClass, index: int, depth: int = 0) -> JavaObject | None:
    """Any loadable constant, boxed if it is primitive."""
    area, constants = klass.area, klass.file.pool
    tag = constants.tags[index]
    if tag in _NUMBERS:
        return box(area, _NUMBERS[tag], constants.number(index))
    if tag == pool.STRING:
        return area.strings.literal(constants.string(index))
    if tag == pool.CLASS:
        return (await resolve_class(caller, klass, index)).mirror_object
    if depth > _MAX_NESTING:
        raise JavaError("java/lang/StackOverflowError")
    # The kernel leaves the third word of these entries alone, so it holds the constant's root.
    entry = PoolEntry(area.region, klass.pool + index * PoolEntry.SIZE)
    if not entry.third:
        with remembering_failure(klass, index):
            constant = await _compute(caller, klass, index, depth)
        entry.third = entry.third or klass.keep(constant)  # the first thread to finish wins
    return area.from_root(entry.third)


async def _compute(caller: Caller, klass: JavaClass, index: int, depth: int) -> Any:
    constants = klass.file.pool
    if constants.tags[index] == pool.METHOD_TYPE:
        return await _resolve_type(caller, klass, constants.method_type(index))
    if constants.tags[index] == pool.METHOD_HANDLE:
        return await _resolve_handle(caller, klass, *constants.method_handle(index))
    bootstrap, name, descriptor = constants.dynamic(index)
    handle = await resolve_constant(caller, klass, klass.file.bootstrap_methods[bootstrap][0])
    type_ = await _resolve_type(caller, klass, descriptor)
    arguments = await _bootstrap_arguments(caller, klass, bootstrap, depth + 1)
    return await _upcall(caller, "linkDynamicConstant", klass, handle, name, type_, arguments)


async def _resolve_handle(caller: Caller, klass: JavaClass, kind: int, member: int) -> Any:
    constants = klass.file.pool
    class_index, name, descriptor = constants.member(member)
    named = await resolve_class(caller, klass, class_index)
    if kind > PUT_STATIC and named.is_interface != (constants.tags[member] == pool.INTERFACE_METHOD):
        tags = ["CONSTANT_MethodRef", "CONSTANT_InterfaceMethodRef"]
        found, expected = tags if named.is_interface else reversed(tags)
        raise JavaError(
            "java/lang/IncompatibleClassChangeError",
            f"Inconsistent constant pool data in classfile for class {named}. "
            f"Method '{name}{descriptor}' at index {member} is {found} and should be {expected}",
        )
    type_ = await _resolve_type(caller, klass, descriptor)
    interned = klass.area.strings.literal(name)
    return await _upcall(caller, "linkMethodHandleConstant", klass, kind, named, interned, type_)


async def _resolve_type(caller: Caller, klass: JavaClass, descriptor: str) -> Any:
    """A MethodType for a method's descriptor, and a class for a field's."""
    if descriptor[0] != "(":
        named = await klass.area.loaders.load_type(caller, klass.loader, descriptor)
        check_class_access(klass, named)
        return named
    parameters, result = split_method(descriptor)
    *types, returned = [await _resolve_type(caller, klass, each) for each in (*parameters, result)]
    return await _upcall(caller, "findMethodHandleType", returned, klass.area.array_from(f"[{_CLASS}", types))


async def _bootstrap_arguments(
    caller: Caller, klass: JavaClass, bootstrap: int, depth: int
) -> JavaObject | None:
    """As the library takes them: null for none, a lone one bare, or else an array."""
    indexes = klass.file.bootstrap_methods[bootstrap][1]
    arguments = [await resolve_constant(caller, klass, index, depth) for index in indexes]
    if len(arguments) == 1 and arguments[0] and not arguments[0].klass.is_array:
        return arguments[0]
    return klass.area.array_from(f"[{_OBJECT}", arguments) if arguments else None


async def _link(caller: Caller, klass: JavaClass, upcall: str, *arguments: Any) -> Linked:
    appendix = klass.area.array_from(f"[{_OBJECT}", [None])
    member = await _upcall(caller, upcall, klass, *arguments, appendix)
    klass.keep(member)  # and with it the class that the library made for the method
    return klass.area.method_at(member["vm$target"]), appendix[0]


async def _upcall(caller: Caller, name: str, *arguments: Any) -> Any:
    return await caller.call_static("java/lang/invoke/MethodHandleNatives", name, _UPCALLS[name], *arguments)
