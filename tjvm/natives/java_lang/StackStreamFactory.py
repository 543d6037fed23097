"""java.lang.StackStreamFactory."""

from typing import TYPE_CHECKING

from tjvm.natives.java_lang import StackStreamFactory_AbstractStackWalker as walker
from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.threads.thread import JavaThread


@native("checkStackWalkModes")
def check_modes(thread: JavaThread) -> bool:
    factory = thread.vm.classes.boot("java/lang/StackStreamFactory")
    return all(
        factory.static(name) == getattr(walker, name) for name in ("CLASS_INFO_ONLY", "SHOW_HIDDEN_FRAMES")
    )
