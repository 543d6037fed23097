"""Instructions by name, so that what one process learns about them means the same in another."""

from typing import TYPE_CHECKING

from tjvm.explore.schedule import Site

if TYPE_CHECKING:
    from tjvm.classes.java_class import JavaClass
    from tjvm.classes.members import JavaMethod
    from tjvm.threads.runtime import Runtime


def site_of(method: JavaMethod, pc: int) -> Site:
    return Site(method.holder.name, method.name, method.descriptor, pc - method.code)


class Sites:
    def __init__(self, vm: Runtime) -> None:
        self._classes = vm.classes
        self._hidden: dict[str, int] = vm.region.mirrored({})  # the name of each holds its address
        vm.classes.loaders.on_define.append(self._defined)

    def _defined(self, klass: JavaClass) -> None:
        if klass.is_hidden:
            self._hidden[klass.name] = klass.address

    def loaded_class(self, name: str) -> JavaClass | None:
        """One that a built-in loader has."""
        if name in self._hidden:
            return self._classes.at(self._hidden[name])
        return next(filter(None, (loader.find(name) for loader in self._classes.loaders.built_in)), None)

    def method(self, site: Site) -> JavaMethod | None:
        klass = self.loaded_class(site.class_name)
        return klass.declared_method(site.method, site.descriptor) if klass else None
