"""The parts of one VM, as its threads and natives reach them."""

import contextlib
import functools
import os
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

import trio

from tjvm.engine import glue
from tjvm.threads import traps
from tjvm.threads.initialization import Initialization
from tjvm.threads.lifecycle import Lifecycle
from tjvm.threads.monitors import Monitors
from tjvm.threads.observer import Observer
from tjvm.threads.scheduler import Scheduler
from tjvm.threads.table import ThreadTable

if TYPE_CHECKING:
    from tjvm.classes.members import JavaMethod
    from tjvm.classes.method_area import MethodArea
    from tjvm.engine.kernel import Kernel
    from tjvm.launch.target import Target
    from tjvm.threads.settings import Settings
    from tjvm.threads.strategy import Strategy
    from tjvm.threads.thread import JavaThread

TrapHandler = Callable[["JavaThread"], Awaitable[None] | None]


class Runtime:
    nursery: trio.Nursery  # owns every thread's task
    recall: Callable[[JavaThread], None]  # brings a thread back from its carrier, where there are carriers

    def __init__(
        self,
        classes: MethodArea,
        kernel: Kernel,
        bind_native: Callable[[JavaMethod], TrapHandler],
        target: Target,
        settings: Settings,
        strategy: Strategy,
    ) -> None:
        self.region, self.heap, self.classes, self.kernel = classes.region, classes.heap, classes, kernel
        self.target, self.settings = target, settings
        self.glue = classes.boot(glue.NAME)
        self.resume: Callable[[int], int] = kernel.interpret
        self.trap_handlers: dict[int, TrapHandler] = dict(traps.HANDLERS)
        self.trap_counts = [0] * 32
        self.bind_native = bind_native
        self.natives: dict[int, TrapHandler] = self.region.mirrored({})  # by method
        self.observer = Observer(self)
        self.threads = ThreadTable(self)
        self.scheduler: Scheduler = Scheduler(self, strategy)
        self.monitors = Monitors(self)
        self.initialization = Initialization(self)
        self.lifecycle = Lifecycle(self)
        self.status = 0
        self.halted = False
        self.cleanup = contextlib.ExitStack()  # closed when the VM is
        self.write_message: Callable[[bytes], object] = functools.partial(os.write, 2)
        self._parts: dict[Any, Any] = self.region.mirrored({})

    def part[Part](self, kind: Callable[[Runtime], Part]) -> Part:
        """This VM's one instance of a class, made on first use: where natives keep their state."""
        if kind not in self._parts:
            self._parts[kind] = kind(self)
        part: Part = self._parts[kind]
        return part

    def provide[Part](self, kind: Callable[[Runtime], Part], part: Part) -> None:
        """Decide what `part(kind)` gives, before its first use."""
        assert kind not in self._parts, f"this VM already has its {kind}"
        self._parts[kind] = part

    def say(self, text: str) -> None:
        """The VM's own messages go to standard error, in order with the program's."""
        with contextlib.suppress(OSError):
            self.write_message(f"{text}\n".encode(errors="backslashreplace"))

    def halt(self, status: int) -> None:
        self.status, self.halted = status, True
        self.nursery.cancel_scope.cancel()
