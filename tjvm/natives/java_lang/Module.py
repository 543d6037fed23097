from tjvm.classes.modules import ALL_UNNAMED, EVERY_PACKAGE, EVERYONE
from tjvm.classes.objects import JavaObject
from tjvm.natives.registry import native
from tjvm.threads.thread import JavaThread


@native("defineModule0")
def define_module(
    thread: JavaThread,
    module: JavaObject,
    is_open: bool,
    version: JavaObject | None,
    location: JavaObject | None,
    packages: JavaObject,
) -> None:
    area = thread.vm.classes
    names = [name.text.replace(".", "/") for name in packages.elements()]
    area.modules.claim(module, names)
    area.mirrors.define_module(module, names)
    if is_open:
        area.modules.add_exports(module, EVERY_PACKAGE, EVERYONE)


@native("addReads0")
def add_reads(thread: JavaThread, module: JavaObject, other: JavaObject | None) -> None:
    thread.vm.classes.modules.add_reads(module, other)


@native("addExports0")
def add_exports(thread: JavaThread, module: JavaObject, package: str, to: JavaObject) -> None:
    modules = thread.vm.classes.modules
    modules.add_exports(module, package, modules.key(to))


@native("addExportsToAll0")
def add_exports_to_all(thread: JavaThread, module: JavaObject, package: str) -> None:
    thread.vm.classes.modules.add_exports(module, package, EVERYONE)


@native("addExportsToAllUnnamed0")
def add_exports_to_all_unnamed(thread: JavaThread, module: JavaObject, package: str) -> None:
    thread.vm.classes.modules.add_exports(module, package, ALL_UNNAMED)
