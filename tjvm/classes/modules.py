"""Which modules read which, and what they export to whom (JVMS 5.3.6). The library tells the VM."""

from typing import TYPE_CHECKING

from tjvm.classes.errors import JavaError
from tjvm.heap.layout import Header

if TYPE_CHECKING:
    from tjvm.classes.java_class import JavaClass
    from tjvm.classes.method_area import MethodArea
    from tjvm.classes.objects import JavaObject

# A loader's id, and a module's name, which is "" for the loader's unnamed module.
ModuleKey = tuple[int, str]

EVERYONE: ModuleKey = (-1, "*")
ALL_UNNAMED: ModuleKey = (-1, "")
EVERY_PACKAGE = "/"  # what an open module exports


class Modules:
    def __init__(self, area: MethodArea) -> None:
        self._area = area
        self._defined: set[ModuleKey] = area.region.mirrored(set())
        self._reads: dict[tuple[ModuleKey, ModuleKey], bool] = area.region.mirrored({})
        self._exports: dict[tuple[ModuleKey, str, ModuleKey], bool] = area.region.mirrored({})

    def key(self, module: JavaObject) -> ModuleKey:
        name = module["name"]
        return self._area.loaders.of(module["loader"]).id, name.text if name else ""

    def claim(self, module: JavaObject, packages: list[str]) -> None:
        """A loader has at most one module of each name, and each package is in one of them."""
        key = loader_id, name = self.key(module)
        if key in self._defined:
            raise JavaError("java/lang/IllegalStateException", f"Module {name} is already defined")
        taken = self._area.loaders.by_id[loader_id].packages
        for package in filter(taken.__contains__, packages):
            owner = self._area.from_root(taken[package])
            raise JavaError(
                "java/lang/IllegalStateException",
                f"Package {package} for module {name} is already in another module, "
                f"{owner and owner['name'].text}, defined to the class loader",
            )
        self._defined.add(key)

    def add_reads(self, module: JavaObject, other: JavaObject | None) -> None:
        """None stands for every unnamed module."""
        self._reads[self.key(module), self.key(other) if other else ALL_UNNAMED] = True

    def add_exports(self, module: JavaObject, package: str, to: ModuleKey) -> None:
        self._exports[self.key(module), package.replace(".", "/"), to] = True

    def obstacle(self, current: JavaClass, target: JavaClass) -> str | None:
        """What keeps code of `current` from using the public class `target`, if anything does."""
        user, owner = current.module, target.module
        if user == owner:
            return None
        if (
            user[1]
            and owner != (0, "java.base")
            and not any((user, each) in self._reads for each in _aliases(owner))
        ):
            return f"{_describe(current)} does not read {_describe(target)}"
        exports, package = self._exports, target.package
        if (
            not owner[1]
            or (owner, package, EVERYONE) in exports
            or (owner, EVERY_PACKAGE, EVERYONE) in exports
        ):
            return None
        if any((owner, package, each) in exports for each in _aliases(user)):
            return None
        return f"{_describe(target)} does not export {package.replace('/', '.')} to {_describe(current)}"

    def refusal(self, current: JavaClass, target: JavaClass) -> str | None:
        """The obstacle, as the message of an IllegalAccessError."""
        if (obstacle := self.obstacle(current, target)) is None:
            return None
        return (
            f"class {current} (in {_describe(current)}) cannot access "
            f"class {target} (in {_describe(target)}) because {obstacle}"
        )


def _aliases(module: ModuleKey) -> tuple[ModuleKey, ...]:
    return (module,) if module[1] else (module, ALL_UNNAMED)


def _describe(klass: JavaClass) -> str:
    if name := klass.module[1]:
        return f"module {name}"
    return f"unnamed module @{Header.hash.read(klass.views, klass.mirror_object['module'].address):#x}"
