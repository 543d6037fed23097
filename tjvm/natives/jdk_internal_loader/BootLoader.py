"""jdk.internal.loader.BootLoader."""

from tjvm.classes.objects import JavaObject
from tjvm.natives.registry import native
from tjvm.threads.thread import JavaThread


@native("setBootLoaderUnnamedModule0")
def set_unnamed_module(thread: JavaThread, module: JavaObject) -> None:
    thread.vm.classes.mirrors.define_module(module, [""])


@native("getSystemPackageNames")
def package_names(thread: JavaThread) -> list[str]:
    """Those of the library's packages from which the boot loader has loaded a class."""
    classes, boot = thread.vm.classes, thread.vm.classes.loaders.boot
    loaded = {name.rpartition("/")[0] for name in boot.classes} & boot.packages.keys()
    return sorted(package for package in loaded if package and classes.library.module_of(package))


@native("getSystemPackageLocation")
def package_location(thread: JavaThread, package: str) -> str | None:
    classes = thread.vm.classes
    return f"jrt:/{classes.library.module_of(package)}" if package in package_names(thread) else None
