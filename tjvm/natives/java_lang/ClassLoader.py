"""java.lang.ClassLoader: defining classes, and finding those that are already there."""

from typing import TYPE_CHECKING

from tjvm.classes.errors import JavaError
from tjvm.classes.nests import nest_host
from tjvm.classes.resolution import link
from tjvm.natives import reflection
from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.classes.java_class import JavaClass
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread

_NESTMATE, _HIDDEN, _STRONG = 1, 2, 4  # as in MethodHandleNatives.Constants
_NO_SOURCE = "__JVM_DefineClass__"


async def _define(
    thread: JavaThread,
    loader: JavaObject | None,
    name: str | None,
    data: bytes,
    domain: JavaObject | None,
    source: str,
    *,
    hidden: bool = False,
) -> JavaClass:
    loaders = thread.vm.classes.loaders
    internal = name and name.replace(".", "/")
    klass = await loaders.define(thread, loaders.of(loader), data, internal, hidden=hidden, source=source)
    klass.mirror_object["protectionDomain"] = domain
    return klass


@native("defineClass0")
async def define_for_lookup(
    thread: JavaThread,
    loader: JavaObject | None,
    lookup: JavaClass,
    name: str | None,
    data: JavaObject,
    start: int,
    length: int,
    domain: JavaObject | None,
    initialize: bool,
    options: int,
    class_data: JavaObject | None,
) -> JavaObject:
    host = await nest_host(thread, lookup) if options & _NESTMATE else None
    contents = bytes(data.data(start, length))
    klass = await _define(
        thread, loader, name, contents, domain, lookup.java_name, hidden=bool(options & _HIDDEN)
    )
    mirror = klass.mirror_object
    if klass.is_hidden:
        mirror["vm$nestHost"], mirror["classData"] = host, class_data
        if not options & _STRONG:
            klass.area.loaders.unloading.detach(klass)
    if (host or not klass.is_hidden) and not klass.in_package_of(lookup):
        message = "Lookup class and defined class are in different packages"
        raise JavaError("java/lang/IllegalArgumentException", message)
    await link(thread, klass)
    if initialize:
        await thread.initialize(klass)
    return mirror


@native("defineClass1")
async def define_from_array(
    thread: JavaThread,
    loader: JavaObject | None,
    name: str | None,
    data: JavaObject,
    start: int,
    length: int,
    domain: JavaObject | None,
    source: str | None,
) -> JavaClass:
    return await _define(thread, loader, name, bytes(data.data(start, length)), domain, source or _NO_SOURCE)


@native("defineClass2")
async def define_from_buffer(
    thread: JavaThread,
    loader: JavaObject | None,
    name: str | None,
    buffer: JavaObject,
    start: int,
    length: int,
    domain: JavaObject | None,
    source: str | None,
) -> JavaClass:
    return await _define(
        thread,
        loader,
        name,
        thread.vm.region.read(buffer["address"] + start, length),
        domain,
        source or _NO_SOURCE,
    )


@native("findBootstrapClass")
def find_bootstrap_class(thread: JavaThread, name: str | None) -> JavaClass | None:
    return thread.vm.classes.loaders.load_boot(name.replace(".", "/")) if name else None


@native("findLoadedClass0")
def find_loaded_class(thread: JavaThread, this: JavaObject, name: str | None) -> JavaClass | None:
    return thread.vm.classes.loaders.of(this).find(name.replace(".", "/")) if name else None


@native("retrieveDirectives")
async def retrieve_directives(thread: JavaThread) -> JavaObject:
    options, array = dict(thread.vm.target.assertions), thread.vm.classes.array_from
    default = options.pop("", False)
    classes = {name: enabled for name, enabled in options.items() if not name.endswith("...")}
    packages = {name.removesuffix("..."): enabled for name, enabled in options.items() if name not in classes}
    return await reflection.new_filled(
        thread,
        "java/lang/AssertionStatusDirectives",
        classes=array("[Ljava/lang/String;", list(classes)),
        classEnabled=array("[Z", list(classes.values())),
        packages=array("[Ljava/lang/String;", list(packages)),
        packageEnabled=array("[Z", list(packages.values())),
        deflt=default,
    )
