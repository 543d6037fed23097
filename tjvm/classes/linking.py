"""Linking (JVMS 5.4.1, 5.4.2): verification, and the loader constraints that overriding brings."""

from collections.abc import Iterator

from tjvm.classes.constraints import party
from tjvm.classes.errors import JavaError
from tjvm.classes.java_class import JavaClass
from tjvm.classes.loaders import Caller
from tjvm.classes.lookup import find_field, find_method, overrides
from tjvm.classfile import flags, verdicts
from tjvm.classfile.errors import ClassFileError
from tjvm.classfile.verifier import verify


async def link(caller: Caller, klass: JavaClass) -> None:
    """Must come before a class is initialised or any of its code runs. A failure is met again each time."""
    linked = klass.area.linked
    if not klass.application or klass.address in linked or not klass.has_file:
        return
    for each in _supertypes_first(klass):
        if each.address not in linked:
            await _verify(caller, each)
            _constrain_overrides(each)
            linked[each.address] = True


def _supertypes_first(klass: JavaClass) -> Iterator[JavaClass]:
    seen, pending = set(), [klass]
    while pending:
        supertypes = (*pending[-1].ancestors[1:2], *pending[-1].interfaces)
        above = next((each for each in supertypes if each.application and each not in seen), None)
        if above:
            seen.add(above)
            pending.append(above)
        else:
            yield pending.pop()


async def _verify(caller: Caller, klass: JavaClass) -> None:
    others = _Others(caller, klass)
    lineage = [others.own_name, *(each.name for each in klass.ancestors[1:])]
    try:
        await verify(klass.file, lineage, others, verdicts.examine)
    except ClassFileError as error:
        raise JavaError(error.java_class, str(error)) from None


class _Others:
    """Answers the verifier's questions about other classes."""

    def __init__(self, caller: Caller, klass: JavaClass) -> None:
        self._caller, self._klass = caller, klass
        # No pool can spell this name for a hidden class, and it is the same in every run.
        self.own_name = f"{klass.file.name}//hidden" if klass.is_hidden else klass.name

    async def load(self, name: str) -> JavaClass:
        klass = self._klass
        if name == self.own_name:
            return klass
        return klass.loader.find(name) or await klass.area.loaders.load(self._caller, klass.loader, name)

    def is_interface(self, cls: JavaClass) -> bool:
        return cls.is_interface

    def is_subclass(self, cls: JavaClass, ancestor: JavaClass) -> bool:
        return ancestor in cls.ancestors

    def is_foreign_protected(self, owner: JavaClass, name: str, descriptor: str) -> bool:
        member = (find_method if descriptor[0] == "(" else find_field)(owner, name, descriptor)
        if member is None or owner not in self._klass.ancestors:
            return False
        return bool(member.access & flags.PROTECTED) and not member.holder.in_package_of(self._klass)


def _constrain_overrides(klass: JavaClass) -> None:
    supertypes = (*klass.ancestors[1:], *klass.all_interfaces)
    if not klass.loader.unloadable and not any(party(each.loader) for each in supertypes):
        return
    for above in supertypes:
        for inherited in above.methods_with_foreign_types:
            find = klass.declared_method if not above.is_interface else lambda *key: find_method(klass, *key)
            selected = find(inherited.name, inherited.descriptor)
            if selected and not selected.is_static and overrides(selected, inherited):
                klass.area.loaders.constraints.impose_for_override(klass, selected, inherited)
