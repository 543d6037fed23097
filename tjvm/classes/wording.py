"""How HotSpot's error messages name loaders and say where classes come from."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tjvm.classes.java_class import JavaClass
    from tjvm.classes.loaders import Loader


def loader_name(loader: Loader) -> str:
    java_object = loader.java_object
    if java_object is None:
        return "'bootstrap'"
    name = java_object["nameAndId"]
    return str(name.text if name else java_object.klass)


def kind_of(klass: JavaClass) -> str:
    return "interface" if klass.is_interface else "abstract class" if klass.is_abstract else "class"


def place_of(klass: JavaClass, *, with_parent: bool = False) -> str:
    """As in "A is in unnamed module of loader 'app'"."""
    return f"{klass} is in {_home(klass, with_parent)}"


def places_of(first: JavaClass, second: JavaClass) -> str:
    if first.module == second.module:
        return f"{first} and {second} are in {_home(second, with_parent=False)}"
    return f"{place_of(first)}; {place_of(second)}"


def _home(klass: JavaClass, with_parent: bool) -> str:
    loader, module = klass.loader, klass.module[1]
    home = f"{f'module {module}' if module else 'unnamed module'} of loader {loader_name(loader)}"
    if with_parent and loader.unloadable and (java_object := loader.java_object):
        return f"{home}, parent loader {loader_name(klass.area.loaders.of(java_object['parent']))}"
    return home
