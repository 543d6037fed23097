"""The stepper's panes. Each is a function from a `Scene` to lines, and reads the VM as it stands."""

from collections.abc import Callable

from tjvm.teach.panes import classes, frames, heap, history, locks, objects, source, threads
from tjvm.teach.scene import Scene
from tjvm.teach.text import Pane

GUTTER = source.GUTTER
PANES: dict[str, Callable[[Scene], Pane]] = {
    "source": source.source,
    "threads": threads.threads,
    "objects": objects.objects,
    "frames": frames.frames,
    "locks": locks.locks,
    "classes": classes.classes,
    "heap": heap.heap,
    "history": history.history,
    "bytecode": source.bytecode,
    "output": history.output,
}
