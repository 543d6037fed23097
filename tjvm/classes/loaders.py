"""Class loaders: the names that each one knows, and loading through them (JVMS 5.3)."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol

from tjvm.classes import admission
from tjvm.classes.constraints import Constraints
from tjvm.classes.definition import define_class
from tjvm.classes.errors import JavaError
from tjvm.classes.unloading import Unloading
from tjvm.classfile.descriptors import PRIMITIVE_NAMES
from tjvm.classfile.parser import parse
from tjvm.heap.layout import STRONG, WEAKLY

if TYPE_CHECKING:
    from tjvm.classes.java_class import JavaClass
    from tjvm.classes.method_area import MethodArea
    from tjvm.classes.objects import JavaObject
    from tjvm.classfile.model import ClassFile

_PLATFORM = "jdk/internal/loader/ClassLoaders$PlatformClassLoader"
_APPLICATION = "jdk/internal/loader/ClassLoaders$AppClassLoader"
_LOAD_CLASS = "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;"
_LOAD_LOCKED = (
    "jdk/internal/vm/Glue",
    "loadLocked",
    "(Ljava/lang/ClassLoader;Ljava/lang/String;)Ljava/lang/Class;",
)


class Caller(Protocol):
    """A thread, as far as loading and resolution need one: something that can run Java code."""

    async def call_static(self, class_name: str, name: str, descriptor: str, *arguments: Any) -> Any: ...

    async def call_virtual(
        self, receiver: JavaObject, name: str, descriptor: str, *arguments: Any
    ) -> Any: ...


class Loader:
    def __init__(self, area: MethodArea, id_: int, java_object: JavaObject | None) -> None:
        self._area, self.id = area, id_
        class_name = java_object.klass.name if java_object else None
        self.is_boot = java_object is None
        self.is_library = class_name in (None, _PLATFORM)
        self.unloadable = class_name not in (None, _PLATFORM, _APPLICATION)
        strength = WEAKLY if self.unloadable else STRONG
        self.root = area.heap.roots.add(java_object.address, strength) if java_object else 0
        # Every class that this loader has defined or been asked for, by name, to its record.
        self.classes: dict[str, int] = area.region.mirrored({})
        self.packages: dict[str, int] = area.region.mirrored({})  # of named modules, to the module's root

    @property
    def java_object(self) -> JavaObject | None:
        return self._area.from_root(self.root) if self.root else None

    @property
    def is_gone(self) -> bool:
        """Whether the collector has unloaded it, with its classes."""
        return self.unloadable and not self._area.heap.roots.get(self.root)

    def find(self, name: str) -> JavaClass | None:
        address = self.classes.get(name)
        return self._area.at(address) if address else None

    def record(self, klass: JavaClass) -> None:
        self._area.loaders.constraints.check_new_name(self, klass)
        self.classes[klass.name] = klass.address
        if klass.loader is not self and klass.loader.unloadable:
            roots = self._area.heap.roots
            roots.add(roots.get(klass.mirror), self.root if self.unloadable else STRONG)


class Loaders:
    def __init__(self, area: MethodArea) -> None:
        self._area = area
        self.boot = Loader(area, 0, None)
        self.by_id: list[Loader] = area.region.mirrored([self.boot])
        self.on_define: list[Callable[[JavaClass], None]] = []
        self.constraints = Constraints(area)
        self.unloading = Unloading(area)
        self.enable_preview = False
        # Classes whose supertypes are being loaded, and by which thread. One that comes up twice is its own.
        self._defining: set[tuple[int, int, str]] = set()

    @property
    def built_in(self) -> list[Loader]:
        """They are the first: the library has made and used them all before any program runs."""
        return [loader for loader in self.by_id[:3] if not loader.unloadable]

    def of(self, java_object: JavaObject | None) -> Loader:
        if java_object is None:
            return self.boot
        if not java_object["vm$id"]:
            java_object["vm$id"] = len(self.by_id)
            self.by_id.append(Loader(self._area, len(self.by_id), java_object))
        loader: Loader = self.by_id[java_object["vm$id"]]
        return loader

    def load_boot(self, name: str) -> JavaClass | None:
        """The boot loader runs no Java code, so this needs no thread."""
        area = self._area
        if address := self.boot.classes.get(name):
            return area.at(address)
        if name.startswith("["):
            component = _component_name(name)
            found = area.primitive(name[1]) if component is None else self.load_boot(component)
            if found:
                self.boot.record(area.array_of(found))
            return self.boot.find(name)
        # Until the library has defined its modules there is only java.base.
        package = name.rpartition("/")[0]
        if package not in self.boot.packages and area.library.module_of(package) != "java.base":
            return None
        data = area.read_library_class(name)
        return None if data is None else self.define_boot(parse(data), from_library=True)

    def define_boot(self, file: ClassFile, *, hidden: bool = False, from_library: bool = False) -> JavaClass:
        area = self._area
        superclass = area.boot(file.super_name) if file.super_name else None
        interfaces = [area.boot(name) for name in file.interfaces]
        klass = define_class(
            area, self.boot, file, superclass, interfaces, hidden=hidden, from_library=from_library
        )
        return self._publish(klass)

    async def find(self, caller: Caller, loader: Loader, name: str) -> JavaClass | None:
        """Ask a loader for a class. Its own exceptions, ClassNotFoundException too, pass through."""
        if known := loader.find(name):
            return known
        java_object = loader.java_object
        if java_object is None:
            return self.load_boot(name)
        if name.startswith("["):
            component = _component_name(name)
            found = (
                self._area.primitive(name[1])
                if component is None
                else await self.find(caller, loader, component)
            )
            return found and self._area.array_of(found)
        # Only the boot loader may define java.base's classes, and the built-in loaders always delegate.
        if (
            not loader.unloadable
            and name.rpartition("/")[0] in self.boot.packages
            and (found := self.load_boot(name))
        ):
            loader.record(found)
            return found
        if (id(caller), loader.id, name) in self._defining:
            raise JavaError("java/lang/ClassCircularityError", name)
        if java_object["parallelLockMap"]:
            mirror = await caller.call_virtual(java_object, *_LOAD_CLASS, name.replace("/", "."))
        else:
            mirror = await caller.call_static(*_LOAD_LOCKED, java_object, name.replace("/", "."))
        if mirror is None or mirror.reflected.name != name:
            return None
        if name not in loader.classes:
            loader.record(mirror.reflected)
        return loader.find(name)

    async def load(self, caller: Caller, loader: Loader, name: str) -> JavaClass:
        """Load a class that code refers to."""
        try:
            klass = await self.find(caller, loader, name)
        except JavaError as error:
            if error.is_a("java/lang/ClassNotFoundException"):
                raise JavaError("java/lang/NoClassDefFoundError", name, error.thrown) from None
            raise
        if klass is None:
            raise JavaError("java/lang/NoClassDefFoundError", name)
        return klass

    async def load_type(self, caller: Caller, loader: Loader, descriptor: str) -> JavaClass:
        if descriptor in PRIMITIVE_NAMES:
            return self._area.primitive(descriptor)
        return await self.load(caller, loader, descriptor[1:-1] if descriptor[0] == "L" else descriptor)

    async def define(
        self,
        caller: Caller,
        loader: Loader,
        data: bytes,
        name: str | None,
        *,
        hidden: bool = False,
        source: str = "",
    ) -> JavaClass:
        """Define a class from bytes that Java code supplied, under the name that it expects, if any."""
        file = admission.read_class(loader, data, name, self.enable_preview)
        if hidden and name:
            file.name = name
        elif name and name != file.name:
            raise JavaError("java/lang/NoClassDefFoundError", f"{name} (wrong name: {file.name})")
        admission.check_package(loader, file.name)
        attempt = id(caller), loader.id, "" if hidden else file.name
        self._defining.add(attempt)
        try:
            interfaces = [await self.load(caller, loader, each) for each in file.interfaces]
            superclass = await self.load(caller, loader, file.super_name or "java/lang/Object")
        finally:
            self._defining.discard(attempt)
        admission.check_kinds(file, superclass, interfaces)
        if not hidden:
            admission.check_name_is_free(loader, file.name)
        klass = define_class(self._area, loader, file, superclass, interfaces, hidden=hidden)
        klass.source = source
        self._publish(klass)
        if loader.unloadable:
            self.unloading.watch(klass)
        return klass

    def _publish(self, klass: JavaClass) -> JavaClass:
        self._area.mirrors.give(klass)
        if klass.application:
            admission.check_inheritance(klass)
        if not klass.is_hidden:
            klass.loader.record(klass)
        for listener in self.on_define:
            listener(klass)
        return klass


def _component_name(array_name: str) -> str | None:
    """None for a primitive component, and a name that no class has for a malformed one."""
    component = array_name[1:]
    if component in PRIMITIVE_NAMES and component != "V":
        return None
    if component.startswith("L") and component.endswith(";") and not component.startswith("L["):
        return component[1:-1]
    return component if component.startswith("[") else ""
