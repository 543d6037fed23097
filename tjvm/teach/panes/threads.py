"""Each thread: where it is, and what it is about to do or waits for."""

from typing import TYPE_CHECKING

from rich.text import Text

from tjvm.explore.model import Kind, Wait
from tjvm.explore.report.case import location
from tjvm.teach.scene import Scene
from tjvm.teach.text import ALARM, BOLD, FAINT, Pane, Part, faint, line, table, thread_style

if TYPE_CHECKING:
    from tjvm.explore.actor import Actor

_WAITING = "yellow"
_ABOUT_TO = {
    kind: f"is about to {kind}"
    for kind in (Kind.READ, Kind.WRITE, Kind.UPDATE, Kind.LOCK, Kind.UNLOCK, Kind.WAIT, Kind.PARK, Kind.THROW)
}


def threads(scene: Scene) -> Pane:
    rows: list[list[Part]] = []
    for number, actor in enumerate(scene.actors, 1):
        place = scene.place(actor)
        mark = line(("▶" if actor is scene.selected else " ", BOLD), " ", (str(number), thread_style(number)))
        name = line(mark, " ", scene.thread(actor.id))
        rows.append([name, (location(place) if place else "", FAINT), doing(scene, actor)])
    return Pane("Threads", table(rows), scene.numbers[scene.selected.id] - 1, wraps=False)


def doing(scene: Scene, actor: Actor) -> Text:
    """Completes "the thread ..."."""
    state = scene.states[actor.id]
    if actor.ended:
        return faint("has ended")
    if thrown := scene.thrown_by(actor):
        return line("has thrown ", (scene.case.short(thrown.class_name), ALARM))
    if state.wait:
        ending = ", or times out if you step it" * (
            actor in scene.live.enabled and state.wait.timed and state.wait.kind != "sleep"
        )
        return line(_waiting(scene, state.wait), ending)
    has = [f"holds {scene.case.short(each)}" for each in state.monitors]
    has += [f"initialises {scene.case.short(each)}" for each in state.initializing]
    return line(_next(scene, actor), ("".join(f" · {each}" for each in has), FAINT))


def _waiting(scene: Scene, wait: Wait) -> Text:
    subject, owner = (scene.case.short(wait.subject), BOLD), scene.thread(wait.owner)
    match wait.kind:
        case "join":
            return line(("waits", _WAITING), " for ", owner, " to end")
        case "monitor" | "lock" if wait.owner:
            return line(("waits", _WAITING), " for ", subject, ", which ", owner, " holds")
        case "monitor" if wait.subject.startswith("thread "):  # the end of a join
            return line("can run")
        case "monitor":
            return line("can take the lock of ", subject)
        case "initialization":
            return line(("waits", _WAITING), " for ", owner, " to initialise ", subject)
        case "wait":
            return line(("waits", _WAITING), " to be notified on ", subject)
        case "sleep":
            return line("sleeps, and wakes if you step it")
    return line(("is parked", _WAITING), *((" on ", subject) if wait.subject else ()))


def _next(scene: Scene, actor: Actor) -> Text:
    if actor.resumes is Kind.BEGIN:
        return line("has yet to begin")
    return line(_ABOUT_TO.get(actor.pending.kind, "can run") if actor.at_point else "can run")
