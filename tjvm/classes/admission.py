"""What a class from outside the library must satisfy to be defined (JVMS 5.3.5)."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tjvm.classes.access import ILLEGAL_ACCESS, class_refusal
from tjvm.classes.errors import JavaError
from tjvm.classes.wording import kind_of, loader_name, place_of, places_of
from tjvm.classfile import flags, verdicts
from tjvm.classfile.errors import ClassFileError, UnsupportedClassVersionError
from tjvm.classfile.parser import NEWEST_VERSION, PREVIEW_MINOR, parse

if TYPE_CHECKING:
    from tjvm.classes.java_class import JavaClass
    from tjvm.classes.loaders import Loader
    from tjvm.classfile.model import ClassFile

INCOMPATIBLE = "java/lang/IncompatibleClassChangeError"
MAX_SUPERCLASSES = 1000  # each class holds tables as long as its ancestry


def read_class(loader: Loader, data: bytes, name: str | None, enable_preview: bool) -> ClassFile:
    """`name` only shows in messages."""
    try:
        file = parse(data, name or "<Unknown>")
        if (file.major, file.minor) == (NEWEST_VERSION, PREVIEW_MINOR) and not enable_preview:
            raise UnsupportedClassVersionError(
                f"Preview features are not enabled for {file.name} "
                f"(class file version {file.major}.{file.minor}). Try running with '--enable-preview'"
            )
        if not loader.is_library:
            verdicts.check_format(file)
    except ClassFileError as error:
        raise JavaError(error.java_class, str(error)) from None
    return file


def check_package(loader: Loader, name: str) -> None:
    if name.startswith("java/") and not loader.is_library:
        package = name.rpartition("/")[0].replace("/", ".")
        raise JavaError(
            "java/lang/SecurityException",
            f"Class loader (instance of): {loader_name(loader)} "
            f"tried to load prohibited package name: {package}",
        )


def check_name_is_free(loader: Loader, name: str) -> None:
    if known := loader.find(name):
        raise JavaError(
            "java/lang/LinkageError",
            f"loader {loader_name(loader)} attempted duplicate {kind_of(known)} definition for {known}. "
            f"({place_of(known, with_parent=True)})",
        )


def check_kinds(file: ClassFile, superclass: JavaClass, interfaces: Sequence[JavaClass]) -> None:
    """Comes before the class is laid out, which relies on it."""
    name = file.name.replace("/", ".")
    for each in interfaces:
        if not each.is_interface:
            message = (
                f"class {name} can not implement {each}, because it is not an interface ({place_of(each)})"
            )
            raise JavaError(INCOMPATIBLE, message)
    if superclass.is_interface:
        raise JavaError(INCOMPATIBLE, f"class {name} has interface {superclass} as super class")
    if superclass.access & flags.FINAL:
        raise JavaError(INCOMPATIBLE, f"class {name} cannot inherit from final class {superclass}")
    if len(superclass.ancestors) > MAX_SUPERCLASSES:
        raise JavaError(
            "java/lang/LinkageError", f"class {name} has more than {MAX_SUPERCLASSES} superclasses"
        )


def check_inheritance(klass: JavaClass) -> None:
    for above in (*klass.ancestors[1:2], *klass.interfaces):
        if above.permitted_subclasses is not None:
            _check_sealed(klass, above)
        if (refusal := class_refusal(klass, above)) is None:
            continue
        if refusal:
            check = "superinterface check" if above.is_interface else "superclass access check"
            raise JavaError(ILLEGAL_ACCESS, f"{check} failed: {refusal}")
        role = "superinterface" if above.is_interface else "abstract " * above.is_abstract + "superclass"
        raise JavaError(
            ILLEGAL_ACCESS, f"class {klass} cannot access its {role} {above} ({places_of(klass, above)})"
        )
    _check_final_methods(klass)


def _check_sealed(klass: JavaClass, sealed: JavaClass) -> None:
    own, other = loader_name(klass.loader), loader_name(sealed.loader)
    if klass.module != sealed.module:
        first, second = (each.module[1] or "unnamed module" for each in (klass, sealed))
        problem = (
            f"same module check: subclass {klass} is in module '{first}' with loader {own}, "
            f"and sealed class {sealed} is in module '{second}' with loader {other}"
        )
    elif not klass.access & flags.PUBLIC and not klass.in_package_of(sealed):
        first, second = (each.package or "unnamed" for each in (klass, sealed))
        problem = (
            f"same package check: non-public subclass {klass} is in package '{first}' "
            f"with classloader {own}, "
            f"and sealed class {sealed} is in package '{second}' with classloader {other}"
        )
    elif klass.name not in (sealed.permitted_subclasses or ()):
        problem = f"listed permitted subclass check: class {klass} is not a permitted subclass of {sealed}"
    else:
        return
    raise JavaError(INCOMPATIBLE, f"Failed {problem}")


def _check_final_methods(klass: JavaClass) -> None:
    own = {
        (m.name, m.descriptor) for m in klass.file.methods if not m.access & (flags.PRIVATE | flags.STATIC)
    }
    for above in klass.ancestors[1:]:
        for name, descriptor in sorted(own & above.final_methods):
            is_open = above.method(name, descriptor).access & (flags.PUBLIC | flags.PROTECTED)
            if is_open or klass.in_package_of(above):
                raise JavaError(
                    INCOMPATIBLE, f"class {klass} overrides final method {above}.{name}{descriptor}"
                )
