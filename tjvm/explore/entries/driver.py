"""A main class that is assembled on the spot, beside the program's own classes."""

import re

from tjvm.classes.errors import JavaError
from tjvm.classes.java_class import JavaClass
from tjvm.classfile.assembler import assemble
from tjvm.explore.portraits import DRIVER_SOURCE
from tjvm.launch.errors import LaunchError
from tjvm.threads.thread import JavaThread
from tjvm.vm.boot import prepare_to_run

_PLAIN_NAME = re.compile(r"[\w$./;\[()-]+")


def is_plain(name: str) -> bool:
    """Whether a name or descriptor from a class file can stand in assembly text as one word."""
    return bool(_PLAIN_NAME.fullmatch(name))


def plain(*names: str) -> None:
    for name in names:
        if not is_plain(name):
            raise LaunchError(f"tjvm cannot write a driver for the name {name!r}")


def beside(class_name: str, simple_name: str) -> str:
    """A name in the same package, from which members that are not public can be reached."""
    package, slash, _ = class_name.rpartition("/")
    return package + slash + simple_name


async def define(thread: JavaThread, name: str, source: str) -> JavaClass:
    loaders = thread.vm.classes.loaders
    system = await thread.call_static(
        "java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;"
    )
    loader = loaders.of(system)
    try:
        return loader.find(name) or await loaders.define(
            thread, loader, assemble(source), name, source=DRIVER_SOURCE
        )
    except JavaError as error:
        raise LaunchError(f"cannot define the driver: {error}") from None


def begin(thread: JavaThread, driver: JavaClass) -> None:
    prepare_to_run(thread, driver, driver.method("main", "()V"))
