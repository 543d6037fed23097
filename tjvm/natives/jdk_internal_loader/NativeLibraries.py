"""jdk.internal.loader.NativeLibraries. The JDK's own libraries count as built in; no other can be loaded."""

from tjvm import library
from tjvm.classes.errors import JavaError
from tjvm.classes.objects import JavaObject
from tjvm.natives.registry import native
from tjvm.threads.thread import JavaThread

_JNI_VERSION = 0x00180000


@native("findBuiltinLib")
def find_builtin(thread: JavaThread, file_name: str) -> str | None:
    is_own = file_name.startswith("lib") and (library.HOME / "lib" / file_name).exists()
    return file_name.removeprefix("lib").removesuffix(".so") if is_own else None


@native("load")
def load(thread: JavaThread, loaded: JavaObject, name: str, builtin: bool, must_succeed: bool) -> bool:
    if not builtin:
        raise JavaError("java/lang/UnsatisfiedLinkError", f"{name}: tjvm cannot load JNI libraries")
    loaded["handle"], loaded["jniVersion"] = 1, _JNI_VERSION
    return True


@native("unload")
def unload(thread: JavaThread, name: str, builtin: bool, handle: int) -> None:
    """Loading took nothing."""
