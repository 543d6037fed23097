"""Chores that fill the class library's own caches, which it would otherwise fill again in every schedule.

One `String.format` or `Method.invoke` takes ten times as long as a small schedule does. Nothing here leaves a
trace that a program could see: no default is fixed, and no class of the program's is initialised.
"""

from collections.abc import Awaitable, Callable, Iterator
from typing import TYPE_CHECKING

from tjvm.classes.linking import link
from tjvm.classes.members import JavaField
from tjvm.classes.records import INITIALIZED
from tjvm.natives import reflection

if TYPE_CHECKING:
    from tjvm.classes.java_class import JavaClass
    from tjvm.classes.members import JavaMethod
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread

_LOCALE, _ZONE, _STRING = "Ljava/util/Locale;", "Ljava/util/TimeZone;", "Ljava/lang/String;"
_ACCESS_MODE = "java/lang/invoke/VarHandle$AccessMode"
_ACCESSORS = "jdk/internal/reflect/MethodHandleAccessorFactory"
_SHORT_NAME = 0


# What follows the initialisation of a class.


async def _usual_locales(thread: JavaThread) -> list[JavaObject]:
    default = await thread.call_static("java/util/Locale", "getDefault", f"(){_LOCALE}")
    return [default, *map(thread.vm.classes.boot("java/util/Locale").static, ("US", "ROOT"))]


async def _utc(thread: JavaThread) -> JavaObject:
    zone: JavaObject = await thread.call_static(
        "java/util/TimeZone", "getTimeZone", f"({_STRING}){_ZONE}", "UTC"
    )
    return zone


async def _for_locales(thread: JavaThread, name: str) -> None:
    for locale in await _usual_locales(thread):
        await thread.call_static(name, "getInstance", f"({_LOCALE})L{name};", locale)


async def _number_symbols(thread: JavaThread, name: str) -> None:
    """Their own class has no initialiser to be noticed by."""
    await _for_locales(thread, "java/text/DecimalFormatSymbols")


async def _calendars(thread: JavaThread, name: str) -> None:
    for locale in await _usual_locales(thread):
        await thread.call_static(
            name, "getInstance", f"({_ZONE}{_LOCALE})L{name};", await _utc(thread), locale
        )


async def _zone_names(thread: JavaThread, name: str) -> None:
    for locale in await _usual_locales(thread):
        descriptor = f"(ZI{_LOCALE}){_STRING}"
        await thread.call_virtual(
            await _utc(thread), "getDisplayName", descriptor, False, _SHORT_NAME, locale
        )


async def _provider(thread: JavaThread, name: str) -> None:
    await thread.call_static(
        "java/security/Security", "getProvider", f"({_STRING})Ljava/security/Provider;", "SUN"
    )


_FIRST_USES: dict[str, Callable[[JavaThread, str], Awaitable[None]]] = {
    "sun/util/locale/provider/LocaleResources": _number_symbols,
    "java/text/DateFormatSymbols": _for_locales,
    "java/text/NumberFormat": _for_locales,
    "java/util/Calendar": _calendars,
    "sun/util/locale/provider/TimeZoneNameUtility": _zone_names,
    "sun/security/provider/Sun": _provider,
}


async def first_use(thread: JavaThread, klass: JavaClass) -> None:
    if not klass.application and (rehearse := _FIRST_USES.get(klass.name)):
        await rehearse(thread, klass.name)


# Var handles: each kind looks up the method for an access mode when that is first used.


def has_access_modes(klass: JavaClass) -> bool:
    return klass.name.startswith("java/lang/invoke/VarHandle") and any(f.name == "FORM" for f in klass.fields)


async def access_mode(thread: JavaThread, klass: JavaClass, name: str) -> None:
    await thread.initialize(klass)
    mode = await thread.call_static(_ACCESS_MODE, "valueFromMethodName", f"({_STRING})L{_ACCESS_MODE};", name)
    descriptor = "(I)Ljava/lang/invoke/MemberName;"
    await thread.call_virtual(klass.static("FORM"), "getMemberNameOrNull", descriptor, mode["ordinal"])


# Reflection.

LISTS_OF_MEMBERS = {
    f"getDeclared{kind}s0": (f"privateGetDeclared{kind}s", f"(Z)[Ljava/lang/reflect/{kind};")
    for kind in ("Field", "Method", "Constructor")
}


async def list_members(thread: JavaThread, klass: JavaClass, native: str, public_only: bool) -> None:
    await thread.call_virtual(klass.mirror_object, *LISTS_OF_MEMBERS[native], public_only)


def members_being_opened(thread: JavaThread) -> Iterator[JavaField | JavaMethod]:
    """Those for which the thread is making an accessor."""
    for frame in thread.frames():
        method = frame.java_method
        if method.holder.name == _ACCESSORS and method.name in (
            "newMethodAccessor",
            "newConstructorAccessor",
        ):
            yield reflection.method_of(frame.local("L", 0))
        elif method.holder.name == _ACCESSORS and method.name == "newFieldAccessor":
            yield reflection.field_of(frame.local("L", 0))


async def open_member(thread: JavaThread, member: JavaField | JavaMethod) -> None:
    """The accessor is never used. The next one of its shape shares the classes that were spun for it."""
    holder = member.holder
    await link(thread, holder)
    arguments: list[object]
    if isinstance(member, JavaField):
        kind, arguments = "Field", [await reflection.new_field(thread, member), member.is_final]
    elif member.name == "<init>":
        kind, arguments = "Constructor", [await reflection.new_executable(thread, member)]
    else:
        kind, arguments = "Method", [await reflection.new_executable(thread, member), False]
    descriptor = (
        f"(Ljava/lang/reflect/{kind};{'Z' * len(arguments[1:])})Ljdk/internal/reflect/{kind}AccessorImpl;"
    )
    state, holder.state = holder.state, INITIALIZED  # or the library would initialise it
    try:
        accessor = await thread.call_static(_ACCESSORS, f"new{kind}Accessor", descriptor, *arguments)
    finally:
        holder.state = state
    thread.vm.heap.roots.add(accessor.address)  # the library holds those classes only weakly
