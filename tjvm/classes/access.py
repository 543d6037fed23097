"""Access control (JVMS 5.4.4)."""

from typing import TYPE_CHECKING

from tjvm.classes.errors import JavaError
from tjvm.classes.members import JavaField, JavaMethod
from tjvm.classes.nests import nest_host, nest_problem
from tjvm.classes.wording import places_of
from tjvm.classfile import flags

if TYPE_CHECKING:
    from tjvm.classes.java_class import JavaClass
    from tjvm.classes.loaders import Caller

ILLEGAL_ACCESS = "java/lang/IllegalAccessError"


def class_refusal(current: JavaClass, target: JavaClass) -> str | None:
    """None if `current` may use `target`; otherwise why the module system refuses, or ""."""
    if not current.application or target.is_primitive or current.in_package_of(target):
        return None
    return current.area.modules.refusal(current, target) if target.access & flags.PUBLIC else ""


def check_class_access(current: JavaClass, target: JavaClass) -> None:
    target = target.element
    if (refusal := class_refusal(current, target)) is not None:
        plain = f"failed to access class {target} from class {current} ({places_of(target, current)})"
        raise JavaError(ILLEGAL_ACCESS, refusal or plain)


async def check_member_access(
    caller: Caller, current: JavaClass, named: JavaClass, member: JavaField | JavaMethod
) -> None:
    """`named` is the class through which the reference names the member."""
    holder = member.holder
    if member.access & flags.PUBLIC or holder is current or not current.application:
        return
    if member.is_private:
        if current.in_package_of(holder) and await nest_host(caller, current) is await nest_host(
            caller, holder
        ):
            return
    elif current.in_package_of(holder) or _may_use_protected(current, named, member):
        return
    words = ("abstract", flags.ABSTRACT), ("protected", flags.PROTECTED), ("private", flags.PRIVATE)
    modifiers = "".join(f"{word} " for word, flag in words if member.access & flag)
    what = f"method '{member.java_signature}'" if isinstance(member, JavaMethod) else f"field {member}"
    message = f"class {current} tried to access {modifiers}{what} ({places_of(current, holder)})"
    if member.is_private and (problems := [*filter(None, map(nest_problem, (current, holder)))]):
        message += f", ({', '.join(problems)})"
    raise JavaError(ILLEGAL_ACCESS, message)


def _may_use_protected(current: JavaClass, named: JavaClass, member: JavaField | JavaMethod) -> bool:
    if named.is_array and member.name == "clone":
        return True
    if not member.access & flags.PROTECTED or member.holder not in current.ancestors:
        return False
    return member.is_static or named in current.ancestors or current in named.ancestors
