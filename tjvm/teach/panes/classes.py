"""The program's classes: the loader of each, and how far its initialisation has come."""

from rich.text import Text

from tjvm.classes.java_class import JavaClass
from tjvm.classes.loaders import Loader
from tjvm.classes.records import ERRONEOUS, INITIALIZED, UNINITIALIZED
from tjvm.classes.wording import loader_name
from tjvm.teach.scene import Scene
from tjvm.teach.text import ALARM, BOLD, FAINT, Pane, faint, joined, line, table


def classes(scene: Scene) -> Pane:
    rows = [
        [line((klass.java_name, BOLD)), faint(f"loader {_name(klass.loader)}"), _state(scene, klass)]
        for klass in scene.classes
    ]
    loaders = dict.fromkeys(klass.loader for klass in scene.classes)
    chains = [faint("delegation: " + " → ".join(map(_name, _chain(scene, loader)))) for loader in loaders]
    busy = next((number for number, klass in enumerate(scene.classes) if klass.state > UNINITIALIZED), None)
    return Pane("Classes", table(rows) + chains, busy)


def _name(loader: Loader) -> str:
    return loader_name(loader).partition(" @")[0].strip("'")


def _chain(scene: Scene, loader: Loader) -> list[Loader]:
    java_object = loader.java_object
    if java_object is None:
        return [loader]
    parent = java_object["parent"]
    return [loader, *_chain(scene, scene.vm.classes.loaders.by_id[parent["vm$id"] if parent else 0])]


def _state(scene: Scene, klass: JavaClass) -> Text:
    if klass.state == INITIALIZED:
        return line(("initialised", "green"))
    if klass.state == ERRONEOUS:
        return line(("failed to initialise", ALARM))
    if klass.state == UNINITIALIZED:
        return line("not initialised")
    waiting = [
        scene.thread(state.id)
        for state in scene.states.values()
        if state.wait and (state.wait.kind, state.wait.subject) == ("initialization", klass.java_name)
    ]
    owner = scene.thread_of(scene.vm.initialization.owner(klass))
    queue = line(("; awaited by ", FAINT), joined(", ", waiting)) if waiting else ""
    return line(("being initialised", "yellow"), " by ", owner, queue)
