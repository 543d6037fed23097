"""java.lang.invoke.MethodHandleNatives: resolves each MemberName to the field or method that it names."""

from typing import TYPE_CHECKING

from tjvm.classes import dynamic, records
from tjvm.classes.access import check_class_access
from tjvm.classes.boxing import box
from tjvm.classes.errors import JavaError
from tjvm.classes.lookup import find_field, find_method, select_special
from tjvm.classes.polymorphic import is_polymorphic, needs_adapter, polymorphic_method
from tjvm.classes.resolution import check_use, link
from tjvm.classfile import flags
from tjvm.classfile.descriptors import java_method, java_name
from tjvm.natives import reflection
from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.classes.java_class import JavaClass
    from tjvm.classes.members import JavaField, JavaMethod
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread

# The bits of MemberName.flags above the modifiers, as in MethodHandleNatives.Constants.
IS_METHOD, IS_CONSTRUCTOR, IS_FIELD = 0x10000, 0x20000, 0x40000
CALLER_SENSITIVE, TRUSTED_FINAL, HIDDEN_MEMBER = 0x100000, 0x200000, 0x400000
KIND_SHIFT, KIND_MASK = 24, 0xF

_INCOMPATIBLE = "java/lang/IncompatibleClassChangeError"
_BASIC_TYPES = dict.fromkeys("ZBCSI", "I") | dict.fromkeys("L[", "Ljava/lang/Object;")


def method_flags(method: JavaMethod) -> int:
    """All but the reference kind."""
    return (
        method.access & reflection.METHOD_MODIFIERS
        | (IS_CONSTRUCTOR if method.name == "<init>" else IS_METHOD)
        | (CALLER_SENSITIVE if method.traits & records.CALLER_SENSITIVE else 0)
        | (HIDDEN_MEMBER if method.traits & records.HIDDEN else 0)
    )


def _bind_method(member: JavaObject, method: JavaMethod, named: JavaClass, *, dispatches: bool) -> None:
    holder = method.holder
    if method.is_static:
        kind = dynamic.INVOKE_STATIC
    elif not dispatches or not method.is_virtual:
        kind = dynamic.INVOKE_SPECIAL
    elif holder.is_interface and named.is_interface:
        kind = dynamic.INVOKE_INTERFACE
    else:
        # A class that inherits an interface's method counts as declaring it.
        kind, holder = dynamic.INVOKE_VIRTUAL, named if holder.is_interface else holder
    member["flags"] = method_flags(method) & ~HIDDEN_MEMBER | kind << KIND_SHIFT
    member["clazz"], member["vm$target"] = holder, method.address


def _bind_field(member: JavaObject, field: JavaField, *, is_setter: bool) -> None:
    kind = (dynamic.PUT_FIELD if is_setter else dynamic.GET_FIELD) + field.is_static
    trusted = TRUSTED_FINAL if reflection.is_trusted_final(field) else 0
    member["flags"] = field.access & reflection.FIELD_MODIFIERS | IS_FIELD | trusted | kind << KIND_SHIFT
    member["clazz"], member["vm$target"] = field.holder, field.offset


@native("init")
def init(thread: JavaThread, member: JavaObject, reflected: JavaObject) -> None:
    if reflected.klass.name == "java/lang/reflect/Field":
        _bind_field(member, reflection.field_of(reflected), is_setter=False)
    elif not is_polymorphic(method := reflection.method_of(reflected)):
        _bind_method(member, method, method.holder, dispatches=True)


@native("resolve")
async def resolve(
    thread: JavaThread, member: JavaObject, caller: JavaClass | None, modes: int, speculative: bool
) -> JavaObject | None:
    if member["vm$target"]:
        return member
    named, bits = member["clazz"].reflected, member["flags"]
    if caller:
        check_class_access(caller, named.element)
    kind, name = bits >> KIND_SHIFT & KIND_MASK, member["name"].text
    try:
        await link(thread, named)
        if bits & IS_FIELD:
            field = _find_field(named, name, member["type"].reflected.descriptor)
            if caller:
                await check_use(thread, caller, named, field)
            _bind_field(member, field, is_setter=kind >= dynamic.PUT_FIELD)
            return member
        method = _find_method(named, name, _descriptors(member["type"]), kind)
        if caller:
            await check_use(thread, caller, named, method)
        _check_kind(method, kind)
    except JavaError:
        if speculative:
            return None
        raise
    if caller and kind == dynamic.INVOKE_SPECIAL:
        method = select_special(caller, named, method)
    _bind_method(member, method, named, dispatches=kind != dynamic.INVOKE_SPECIAL)
    return member


def _descriptors(method_type: JavaObject) -> list[str]:
    """Of the parameters, then of the result."""
    return [
        mirror.reflected.descriptor for mirror in (*method_type["ptypes"].elements(), method_type["rtype"])
    ]


def _join(descriptors: list[str]) -> str:
    return f"({''.join(descriptors[:-1])}){descriptors[-1]}"


def _find_field(named: JavaClass, name: str, descriptor: str) -> JavaField:
    if (field := find_field(named, name, descriptor)) is None:
        message = f"Class {named} does not have member field '{java_name(descriptor)} {name}'"
        raise JavaError("java/lang/NoSuchFieldError", message)
    return field


def _find_method(named: JavaClass, name: str, descriptors: list[str], kind: int) -> JavaMethod:
    if kind == (dynamic.INVOKE_VIRTUAL if named.is_interface else dynamic.INVOKE_INTERFACE):
        found, expected = ("interface", "class") if named.is_interface else ("class", "interface")
        raise JavaError(_INCOMPATIBLE, f"Found {found} {named}, but {expected} was expected")
    basic = _join([_BASIC_TYPES.get(each[0], each) for each in descriptors])
    method = find_method(named, name, _join(descriptors))
    if method is None or is_polymorphic(method):
        method = polymorphic_method(named, name, basic)
    if (
        method is None
        or needs_adapter(method)
        or (name[0] == "<" and (name, method.holder) != ("<init>", named))
    ):
        raise JavaError(
            "java/lang/NoSuchMethodError", f"'{java_method(named.name, name, _join(descriptors))}'"
        )
    return method


def _check_kind(method: JavaMethod, kind: int) -> None:
    if method.is_static != (kind == dynamic.INVOKE_STATIC):
        expected = "Expecting non-static" if method.is_static else "Expected static"
        raise JavaError(_INCOMPATIBLE, f"{expected} method '{method.java_signature}'")
    if kind == dynamic.INVOKE_SPECIAL and method.is_abstract:
        raise JavaError("java/lang/AbstractMethodError", f"'{method.java_signature}'")


@native("expand")
def expand(thread: JavaThread, member: JavaObject) -> None:
    """Fill in whichever of the class, name and type are null."""
    target: JavaField | JavaMethod
    if not member["vm$target"] or (member["flags"] & IS_FIELD and not member["clazz"]):
        raise JavaError("java/lang/InternalError", "nothing to expand")
    if member["flags"] & IS_FIELD:
        place = member["vm$target"], bool(member["flags"] & flags.STATIC)
        target = next(
            each for each in member["clazz"].reflected.fields if (each.offset, each.is_static) == place
        )
    else:
        target = thread.vm.classes.method_at(member["vm$target"])
    member["clazz"] = member["clazz"] or target.holder
    member["name"] = member["name"] or thread.vm.classes.strings.literal(target.name)
    member["type"] = member["type"] or target.descriptor


@native("objectFieldOffset", "staticFieldOffset")
def field_offset(thread: JavaThread, member: JavaObject) -> int:
    return int(member["vm$target"])


@native("staticFieldBase")
def static_field_base(thread: JavaThread, member: JavaObject) -> JavaObject:
    holder: JavaClass = member["clazz"].reflected
    return holder.statics_object


@native("getMemberVMInfo")
def get_member_info(thread: JavaThread, member: JavaObject) -> JavaObject:
    """For the library's assertions: an offset, negative if the call is direct, and the target."""
    classes, bits = thread.vm.classes, member["flags"]
    offset, target = -1, member
    if bits & IS_FIELD:
        offset, target = member["vm$target"], member["clazz"]
    elif bits >> KIND_SHIFT & KIND_MASK in (dynamic.INVOKE_VIRTUAL, dynamic.INVOKE_INTERFACE):
        offset = classes.method_at(member["vm$target"]).table_offset
    return classes.array_from("[Ljava/lang/Object;", [box(classes, "J", offset), target])


@native("getNamedCon")
def get_named_constant(thread: JavaThread, which: int, name: JavaObject) -> int:
    """Also for assertions: the constants that the VM and the library must agree on, one at a time."""
    constants = {
        "MN_IS_METHOD": IS_METHOD,
        "MN_IS_CONSTRUCTOR": IS_CONSTRUCTOR,
        "MN_IS_FIELD": IS_FIELD,
        "MN_CALLER_SENSITIVE": CALLER_SENSITIVE,
        "MN_TRUSTED_FINAL": TRUSTED_FINAL,
        "MN_HIDDEN_MEMBER": HIDDEN_MEMBER,
        "MN_REFERENCE_KIND_SHIFT": KIND_SHIFT,
        "MN_REFERENCE_KIND_MASK": KIND_MASK,
    }
    name[0], value = [*constants.items(), (None, 0)][which]
    return value


@native("setCallSiteTargetNormal", "setCallSiteTargetVolatile")
def set_call_site_target(thread: JavaThread, site: JavaObject, target: JavaObject) -> None:
    site["target"] = target
