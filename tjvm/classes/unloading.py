"""Lets go of what Python holds for classes whose loader the collector has found dead (JLS 12.7)."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tjvm.classes.java_class import JavaClass
    from tjvm.classes.method_area import MethodArea

# Classes put little pressure on the heap, so this much new metadata brings a collection of its own.
_COLLECT_EVERY = 8 << 20


class Unloading:
    def __init__(self, area: MethodArea) -> None:
        self._area = area
        self._mortal: list[int] = area.region.mirrored([])  # classes whose loader can die
        self.on_unload: list[Callable[[JavaClass], None]] = []
        area.heap.after_collection.append(self._forget_dead)

    def watch(self, klass: JavaClass) -> None:
        previous = self._mortal[-1] if self._mortal else klass.address
        self._mortal.append(klass.address)
        if previous // _COLLECT_EVERY != klass.address // _COLLECT_EVERY:
            self._area.heap.collect(full=True)

    def _forget_dead(self, full: bool) -> None:
        if not full:
            return
        area = self._area
        dead = [klass for klass in map(area.at, self._mortal) if klass.loader.is_gone]
        for klass in dead:
            for listener in self.on_unload:
                listener(klass)
            for method in klass.methods:
                area.methods.pop(method.address, None)
            area.linked.pop(klass.address, None)
            del area.classes[klass.address]
        gone = {klass.address for klass in dead}
        self._mortal[:] = [address for address in self._mortal if address not in gone]
