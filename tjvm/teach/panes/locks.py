"""The locks in use: who holds each, who wants it, and who is in its wait set."""

from collections import defaultdict
from collections.abc import Iterator

from rich.text import Text

from tjvm.teach.panes.objects import reachable
from tjvm.teach.scene import Scene
from tjvm.teach.text import BOLD, FAINT, Pane, faint, joined, line, table

_ROLES = {"monitor": "wanted by", "lock": "wanted by", "initialization": "wanted by", "wait": "wait set"}
_ORDER = ("held by", "wanted by", "wait set", "parked")


def locks(scene: Scene) -> Pane:
    roles: dict[str, dict[str, dict[str, None]]] = defaultdict(lambda: defaultdict(dict))
    for state in scene.states.values():
        for monitor in state.monitors:
            roles[scene.case.short(monitor)]["held by"][state.id] = None
        for klass in state.initializing:
            roles[_initialisation(scene, klass)]["held by"][state.id] = None
        if (wait := state.wait) and wait.subject and wait.kind != "join":
            initialising = wait.kind == "initialization"
            name = _initialisation(scene, wait.subject) if initialising else scene.case.short(wait.subject)
            roles[name][_ROLES.get(wait.kind, "parked")][state.id] = None
            if wait.kind == "lock" and wait.owner:
                roles[name]["held by"][wait.owner] = None
    for name, owner in _explicit_locks(scene):
        roles[name]["held by"][owner] = None

    def describe(threads: dict[str, dict[str, None]]) -> Text:
        parts = [
            line((f"{role} ", FAINT), joined(", ", map(scene.thread, threads[role])))
            for role in _ORDER
            if role in threads
        ]
        is_free = not {"held by", "parked"} & set(threads)
        return joined("   ", [line("free")] * is_free + parts)

    rows = [[line((name, BOLD)), describe(threads)] for name, threads in roles.items()]
    return Pane("Locks", table(rows) or [faint("No lock is held, and no thread waits on an object.")])


def _initialisation(scene: Scene, klass: str) -> str:
    return f"{scene.case.short(klass)}.<clinit>"


def _explicit_locks(scene: Scene) -> Iterator[tuple[str, str]]:
    """Those of java.util.concurrent that are held, each with its owner. The VM knows nothing of them."""
    for thing in reachable(scene):
        sync = thing["sync"] if not thing.klass.application and "sync" in thing.klass.fields_by_name else None
        if sync and "exclusiveOwnerThread" in sync.klass.fields_by_name:
            owner = scene.vm.threads.of(sync["exclusiveOwnerThread"])
            yield from ((scene.name(thing), actor.id) for actor in scene.living if actor.thread is owner)
