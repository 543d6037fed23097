"""The java.lang.Class object of each class, and the module that it is in."""

from typing import TYPE_CHECKING

from tjvm.classes.definition import prepare
from tjvm.classes.records import Mirror
from tjvm.classfile import flags
from tjvm.heap.layout import STRONG

if TYPE_CHECKING:
    from tjvm.classes.java_class import JavaClass
    from tjvm.classes.method_area import MethodArea
    from tjvm.classes.objects import JavaObject

_WRITTEN_FLAGS = 0x7FFF & ~flags.SUPER


class Mirrors:
    def __init__(self, area: MethodArea) -> None:
        self._area = area
        # The first classes are loaded before Class and String, which their mirrors and constants need.
        self.postponed: list[JavaClass] | None = None
        # The boot loader's classes wait here, by root, until the library has made their module.
        self.without_module: list[int] = area.region.mirrored([])

    def give(self, klass: JavaClass) -> None:
        """Give a new class its Class object and its static fields."""
        if self.postponed is not None:
            self.postponed.append(klass)
            return
        area, loader = self._area, klass.loader
        mirror = area.new_instance(area.boot("java/lang/Class"))
        Mirror.reflects.write(area.region, mirror.address, klass.address)
        owner = loader.root if loader.unloadable else STRONG
        if klass.is_array and klass.element.is_hidden:
            owner = klass.element.mirror
        klass.mirror = area.heap.roots.add(mirror.address, owner)
        mirror["classLoader"] = loader.java_object
        mirror["modifiers"] = _modifiers(klass)
        mirror["primitive"] = klass.is_primitive
        if klass.is_array:
            mirror["componentType"] = klass.component_class
        mirror["module"] = module = self._module_of(klass.element)
        if module is None:
            self.without_module.append(klass.mirror)
        if klass.has_file:
            prepare(klass)

    def _module_of(self, klass: JavaClass) -> JavaObject | None:
        loader = klass.loader
        if root := loader.packages.get("java/lang" if klass.is_primitive else klass.package):
            return self._area.from_root(root)
        if owner := loader.java_object:
            unnamed: JavaObject | None = owner["unnamedModule"]
            return unnamed
        return self._area.from_root(loader.packages[""]) if "" in loader.packages else None

    def define_module(self, module: JavaObject, packages: list[str]) -> None:
        """The boot loader's unnamed module is the one with the package ""."""
        area = self._area
        loader = area.loaders.of(module["loader"])
        root = area.heap.roots.add(module.address, loader.root if loader.unloadable else STRONG)
        loader.packages.update(dict.fromkeys(packages, root))
        if loader.is_boot and "java/lang" in packages:
            offset = area.boot("java/lang/Class").field("module").offset
            for mirror in self.without_module:
                area.heap.write_reference(area.heap.roots.get(mirror) + offset, module.address)
            self.without_module.clear()


def _modifiers(klass: JavaClass) -> int:
    """What the source said, which for a nested class is not in the class's own flags."""
    if klass.is_array:
        visibility = _modifiers(klass.element) & (flags.PUBLIC | flags.PROTECTED | flags.PRIVATE)
        return visibility | flags.FINAL | flags.ABSTRACT
    if klass.has_file:
        for inner, _, _, access in klass.file.inner_classes:
            if inner == klass.name:
                return access & _WRITTEN_FLAGS
    return klass.access & _WRITTEN_FLAGS
