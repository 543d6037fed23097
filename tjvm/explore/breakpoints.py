"""Breakpoints: from source lines to notes on the instructions that begin them."""

import contextlib
from collections.abc import Iterator
from typing import TYPE_CHECKING

from tjvm.explore.sources import source_of
from tjvm.explore.watching.records import BREAKPOINT, NOTES

if TYPE_CHECKING:
    from tjvm.classes.java_class import JavaClass
    from tjvm.threads.runtime import Runtime


def own_classes(vm: Runtime) -> list[JavaClass]:
    """The program's, in order of loading."""
    loaders = [each for each in vm.classes.loaders.by_id if not (each.is_library or each.is_gone)]
    known = (vm.classes.at(address) for loader in loaders for address in loader.classes.values())
    return list(dict.fromkeys(klass for klass in known if klass.application and klass.has_file))


class Breakpoints:
    def __init__(self, vm: Runtime) -> None:
        self._vm = vm
        self._lines: frozenset[tuple[str, int]] = frozenset()
        self._noted: list[int] = []
        vm.classes.loaders.on_define.append(self._note)

    @contextlib.contextmanager
    def at(self, lines: frozenset[tuple[str, int]]) -> Iterator[None]:
        """Each is a source file and a line. They hold also in classes that are loaded meanwhile."""
        self._lines = lines
        for klass in own_classes(self._vm) if lines else ():
            self._note(klass)
        try:
            yield
        finally:
            self._lines = frozenset()
            while self._noted:
                self._vm.region.bytes[self._noted.pop()] &= ~BREAKPOINT

    def _note(self, klass: JavaClass) -> None:
        if not (self._lines and klass.application and klass.has_file):
            return
        file = source_of(klass)
        for method in klass.methods:
            for index, line in method.info.code.lines if method.info.code else ():
                if (file, line) in self._lines:
                    self._noted.append(NOTES + method.code + index)
                    self._vm.region.bytes[self._noted[-1]] |= BREAKPOINT
