"""Nests: the classes that may use each other's private members (JVMS 5.4.4)."""

from typing import TYPE_CHECKING

from tjvm.classes.errors import JavaError
from tjvm.classes.wording import loader_name

if TYPE_CHECKING:
    from tjvm.classes.java_class import JavaClass
    from tjvm.classes.loaders import Caller


async def nest_host(caller: Caller, klass: JavaClass) -> JavaClass:
    """A class whose claim to a nest does not hold is its own host, for good."""
    if known := klass.mirror_object["vm$nestHost"]:
        host: JavaClass = known.reflected
        return host
    name = klass.file.nest_host if klass.has_file and not klass.is_hidden else None
    if name is None:
        return klass
    try:
        host = await klass.area.loaders.load(caller, klass.loader, name)
        problem = _membership_problem(klass, host)
    except JavaError as error:
        if klass.area.is_instance(error, "java/lang/VirtualMachineError"):
            raise
        problem = f"Nest host resolution of {klass} with host {name.replace('/', '.')} failed: {error}"
    if problem:
        host, klass.area.nest_problems[klass.address] = klass, problem
    klass.mirror_object["vm$nestHost"] = host
    return host


def nest_problem(klass: JavaClass) -> str | None:
    return klass.area.nest_problems.get(klass.address)


def _membership_problem(klass: JavaClass, host: JavaClass) -> str | None:
    if not klass.in_package_of(host):
        reason = "types are in different packages"
    elif not host.has_file or klass.name not in host.file.nest_members:
        reason = "current type is not listed as a nest member"
    else:
        return None
    return (
        f"Type {klass} (loader: {loader_name(klass.loader)}) is not a nest member of "
        f"type {host} (loader: {loader_name(host.loader)}): {reason}"
    )
