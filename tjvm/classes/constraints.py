"""Loader constraints (JVMS 5.3.4): classes that share a descriptor must mean the same classes by it.

The verifier compares types by name, so without these one loader's object could pass for another's.
The built-in loaders never disagree with each other, and count as one.
"""

from typing import TYPE_CHECKING

from tjvm.classes.errors import JavaError
from tjvm.classes.members import JavaField, JavaMethod
from tjvm.classes.wording import kind_of, loader_name, place_of
from tjvm.classfile.descriptors import split_method

if TYPE_CHECKING:
    from tjvm.classes.java_class import JavaClass
    from tjvm.classes.loaders import Loader
    from tjvm.classes.method_area import MethodArea

_BUILT_IN = 0


def party(loader: Loader) -> int:
    return loader.id if loader.unloadable else _BUILT_IN


def _violation(text: str) -> JavaError:
    return JavaError("java/lang/LinkageError", f"loader constraint violation{text}")


def _origins(first: JavaClass, second: JavaClass) -> str:
    return f"({place_of(first, with_parent=True)}; {place_of(second, with_parent=True)})"


class Constraints:
    """The parties that must agree on a name form a tree. Its root holds the class, once that is loaded."""

    def __init__(self, area: MethodArea) -> None:
        self._area = area
        self._parents: dict[tuple[str, int], int] = area.region.mirrored({})
        self._classes: dict[tuple[str, int], int] = area.region.mirrored({})  # by root; 0 until loaded

    def check_new_name(self, loader: Loader, klass: JavaClass) -> None:
        """Comes before `loader` learns that a name means `klass`."""
        root = self._root(klass.name, party(loader))
        if root not in self._classes:
            return
        if (known := self._class_at(root)) and known is not klass:
            raise _violation(
                f": loader {loader_name(loader)} wants to load {kind_of(klass)} {klass}. "
                f"A different {kind_of(known)} with the same name was previously loaded by "
                f"{loader_name(known.loader)}. ({place_of(known, with_parent=True)})"
            )
        self._classes[root] = klass.address

    def impose_for_use(self, current: JavaClass, named: JavaClass, member: JavaField | JavaMethod) -> None:
        holder = member.holder
        if not (disputed := self._impose(member.descriptor, current, holder)):
            return
        ours = f"the class loader {loader_name(current.loader)} of the current class, {current}"
        theirs = f"the class loader {loader_name(holder.loader)}"
        if isinstance(member, JavaField):
            raise _violation(
                f': when resolving field "{member.name}" of type {disputed}, {ours}, and {theirs} for the '
                f"field's defining {kind_of(holder)}, {holder}, have different Class objects for type "
                f"{disputed} {_origins(current, holder)}"
            )
        raise _violation(
            f": when resolving {'interface ' * named.is_interface}method '{member.java_signature}' "
            f"{ours}, and {theirs} for the method's defining class, {holder}, have different Class objects "
            f"for the type {disputed} used in the signature {_origins(current, holder)}"
        )

    def impose_for_override(self, klass: JavaClass, selected: JavaMethod, inherited: JavaMethod) -> None:
        lower, upper = selected.holder, inherited.holder
        if not (disputed := self._impose(selected.descriptor, lower, upper)):
            return
        ours, theirs = (f"the class loader {loader_name(each.loader)}" for each in (lower, upper))
        differ = f"have different Class objects for the type {disputed} used in the signature"
        if upper.is_interface:
            raise _violation(
                f" in interface itable initialization for class {klass}: when selecting method "
                f"'{inherited.java_signature}' {theirs} for super interface {upper}, and {ours} of the "
                f"selected method's {kind_of(lower)}, {lower} {differ} {_origins(upper, lower)}"
            )
        raise _violation(
            f" for class {klass}: when selecting overriding method '{selected.java_signature}' {ours} of the "
            f"selected method's type {lower}, and {theirs} for its super type {upper} {differ} "
            f"{_origins(lower, upper)}"
        )

    def _impose(self, descriptor: str, first: JavaClass, second: JavaClass) -> str | None:
        """The first type in the descriptor on which the two classes' loaders already disagree."""
        if party(first.loader) == party(second.loader):
            return None
        parameters, result = split_method(descriptor)
        for each in (*parameters, result):
            name = each.lstrip("[")[1:-1]
            # Only the library may define java.*, so all loaders agree on that.
            if name and not name.startswith("java/") and not self._unite(name, first.loader, second.loader):
                return (each if each[0] == "[" else name).replace("/", ".")
        return None

    def _unite(self, name: str, first: Loader, second: Loader) -> bool:
        kept, joined = self._root(name, party(first)), self._root(name, party(second))
        if kept == joined:
            return True
        one, other = (
            self._class_at(kept) or self._seen(first, name),
            self._class_at(joined) or self._seen(second, name),
        )
        if one and other and one is not other:
            return False
        if kept[1] > joined[1]:  # old loaders live longest, and as roots they keep the trees flat
            kept, joined = joined, kept
        self._parents[joined] = kept[1]
        self._classes.pop(joined, None)
        self._classes[kept] = known.address if (known := one or other) else 0
        return True

    def _seen(self, loader: Loader, name: str) -> JavaClass | None:
        members = [loader] if loader.unloadable else self._area.loaders.built_in
        return next(filter(None, (each.find(name) for each in members)), None)

    def _root(self, name: str, member: int) -> tuple[str, int]:
        while (name, member) in self._parents:
            member = self._parents[name, member]
        return name, member

    def _class_at(self, root: tuple[str, int]) -> JavaClass | None:
        """A class that has been unloaded binds nobody."""
        address = self._classes.get(root)
        klass = self._area.at(address) if address else None
        return klass if klass and not klass.loader.is_gone else None
