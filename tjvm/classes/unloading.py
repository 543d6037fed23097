"""Lets go of what Python holds for classes that the collector has found dead (JLS 12.7)."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from tjvm.heap.layout import WEAKLY, Root

if TYPE_CHECKING:
    from tjvm.classes.java_class import JavaClass
    from tjvm.classes.method_area import MethodArea

# Classes put little pressure on the heap, so this much new metadata brings a collection of its own.
_COLLECT_EVERY = 8 << 20


class Unloading:
    def __init__(self, area: MethodArea) -> None:
        self._area = area
        self.mortal: list[int] = area.region.mirrored([])  # the classes that can die
        self.on_unload: list[Callable[[JavaClass], None]] = []
        area.heap.after_collection.append(self._forget_dead)

    def watch(self, klass: JavaClass) -> None:
        previous = self.mortal[-1] if self.mortal else klass.address
        self.mortal.append(klass.address)
        if klass.application and previous // _COLLECT_EVERY != klass.address // _COLLECT_EVERY:
            self._area.heap.collect(full=True)

    def detach(self, hidden: JavaClass) -> None:
        """Let a hidden class die before its loader. The caller must hold its mirror.

        The library makes one for each hot method handle, which would otherwise keep that handle's target."""
        Root.owner.write(self._area.region, hidden.mirror, WEAKLY)
        if not hidden.loader.unloadable:  # or else it is watched already
            self.watch(hidden)

    def _forget_dead(self, full: bool) -> None:
        if not full:
            return
        area = self._area
        dead = [klass for klass in map(area.at, self.mortal) if not area.heap.roots.get(klass.mirror)]
        for klass in dead:
            for listener in self.on_unload:
                listener(klass)
            for method in klass.methods:
                area.methods.pop(method.address, None)
            area.linked.pop(klass.address, None)
            del area.classes[klass.address]
        gone = {klass.address for klass in dead}
        self.mortal[:] = [address for address in self.mortal if address not in gone]
